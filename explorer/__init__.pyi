from .assembly.lineage import lineage as lineage
from .assembly.trajectory import Trajectory as Trajectory
from .assembly.trajectory import assemble as assemble
from .studies.study import Study as Study
