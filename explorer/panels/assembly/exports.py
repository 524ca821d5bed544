"""What can be downloaded from the assembly panel."""

import explorer
from explorer.panels.assembly.scene import Scene
from explorer.panels.taking import ExportPage, Exports, network_exports


class AssemblyExports(ExportPage):
    """The graph on show, and the whole trajectory."""

    def exports(self, scene: Scene) -> Exports:
        """Return what can be downloaded."""
        run, network = scene.run, scene.shown.network
        positions = self.panel.positions(network, scene.shown.positions)
        levels = {"micro": f"Graph {scene.name}"}
        return network_exports(scene.scale or network, scene.name, positions, levels) | {
            "Tables": [
                (
                    "Properties",
                    "properties.csv",
                    lambda file: explorer.write_properties(network, file),
                ),
                (
                    "Properties at every step",
                    "steps.csv",
                    lambda file: explorer.write_table(explorer.trajectory_properties(run), file),
                ),
            ],
            "To reopen with Upload": [
                (
                    "Trajectory and its futures",
                    "trajectory.json",
                    lambda file: explorer.save(run, file, futures=scene.others.values()),
                )
            ],
        }
