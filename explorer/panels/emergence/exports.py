"""What can be downloaded from the emergence panel."""

from functools import partial

import explorer
from explorer.panels.base.export_page import Download, ExportPage, Exports, network_exports
from explorer.panels.base.saved import save_state
from explorer.panels.emergence.scene import EmergenceScene
from explorer.panels.emergence.state import EmergenceState


class EmergenceExports(ExportPage[EmergenceState, EmergenceScene]):
    """Both scales, the membership and the properties."""

    def exports(self, scene: EmergenceScene) -> Exports:
        """Return what can be downloaded."""
        scale, positions = scene.scale, scene.pictures()[0].positions
        levels = {"micro": "Micro network", "macro": "Macro network"}
        save = partial(save_state, scene.state, work=scale)
        return network_exports(scale, "macroscale", positions, levels) | {
            "Tables": [
                Download(
                    "Membership", "membership.csv", lambda to: explorer.write_membership(scale, to)
                ),
                Download(
                    "Properties", "properties.csv", lambda to: explorer.write_properties(scale, to)
                ),
            ],
            "To reopen with Upload": [Download("Network and groups", "macroscale.json", save)],
        }
