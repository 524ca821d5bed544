"""What can be downloaded from the emergence panel."""

import explorer
from explorer.panels.emergence.scene import Scene
from explorer.panels.taking import ExportPage, Exports, network_exports


class EmergenceExports(ExportPage):
    """Both scales, the membership and the properties."""

    def exports(self, scene: Scene) -> Exports:
        """Return what can be downloaded."""
        scale, positions = scene.scale, self.panel.positions(scene.network, scene.positions)
        levels = {"micro": "Micro network", "macro": "Macro network"}
        return network_exports(scale, "macroscale", positions, levels) | {
            "Tables": [
                (
                    "Membership",
                    "membership.csv",
                    lambda file: explorer.write_membership(scale, file),
                ),
                (
                    "Properties",
                    "properties.csv",
                    lambda file: explorer.write_properties(scale, file),
                ),
            ],
            "To reopen with Upload": [
                ("Network and groups", "macroscale.json", lambda file: explorer.save(scale, file))
            ],
        }
