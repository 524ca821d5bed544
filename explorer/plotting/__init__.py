"""The palette and the figures, shared by studies, panels and exports."""
