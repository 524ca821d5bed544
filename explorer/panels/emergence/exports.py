"""What can be downloaded from the emergence panel."""

from dataclasses import replace
from functools import partial
from typing import IO

import explorer
from explorer.emergence.macroscale import Macroscale
from explorer.panels.base.export_page import Download, ExportPage, Exports, network_exports
from explorer.panels.base.opened import Opened
from explorer.panels.base.saved import save_state
from explorer.panels.emergence.scene import EmergenceScene
from explorer.panels.emergence.state import EmergenceState


class EmergenceExports(ExportPage[EmergenceState, EmergenceScene]):
    """Both scales, the membership and the properties."""

    def exports(self, scene: EmergenceScene) -> Exports:
        """Return what can be downloaded."""
        scale = scene.scale
        levels = {"micro": "Micro network", "macro": "Macro network"}
        state = scene.state
        if state.own and state.largest_piece:  # The file holds that piece, and not the others.
            state = replace(state, own=Opened(state.own.label, scale.micro, state.own.code))
        save = partial(save_state, state, work=scale)
        return network_exports(scene.pictures(), scale, "macroscale", levels) | {
            "Tables": [
                Download("Macro-nodes", "macro-nodes.csv", partial(_write_groups, scale)),
                Download(
                    "Membership", "membership.csv", lambda to: explorer.write_membership(scale, to)
                ),
                Download(
                    "Properties", "properties.csv", lambda to: explorer.write_properties(scale, to)
                ),
            ],
            "To reopen with Upload": [Download("Network and groups", "macroscale.json", save)],
        }


def _write_groups(scale: Macroscale, file: IO[bytes]) -> None:
    table = scale.table().reset_index()
    explorer.write_table(table.assign(members=table["members"].map("; ".join)), file)
