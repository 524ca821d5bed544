"""Random graph assembly: trajectories, history loss and lineage."""
