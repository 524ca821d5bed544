"""What can be downloaded from the assembly panel."""

from functools import partial

import explorer
from explorer.panels.assembly.saving import save_runs
from explorer.panels.assembly.scene import AssemblyScene
from explorer.panels.assembly.state import AssemblyState
from explorer.panels.base.export_page import Download, ExportPage, Exports, network_exports


class AssemblyExports(ExportPage[AssemblyState, AssemblyScene]):
    """The graph on show, and the whole trajectory."""

    def exports(self, scene: AssemblyScene) -> Exports:
        """Return what can be downloaded."""
        run, network = scene.run, scene.shown.network
        levels = {"micro": f"Graph {scene.name}"}
        subject = scene.scale or network
        return network_exports([scene.picture], subject, scene.name, levels) | {
            "Tables": [
                Download(
                    "Properties", "properties.csv", partial(explorer.write_properties, network)
                ),
                Download(
                    "Properties at every step",
                    "steps.csv",
                    lambda file: explorer.write_table(explorer.trajectory_properties(run), file),
                ),
            ],
            "To reopen with Upload": [
                Download("Trajectory and its futures", "trajectory.json", partial(save_runs, scene))
            ],
        }
