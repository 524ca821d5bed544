"""Setting what independent runs gave against each run's own baselines."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd
from scipy.special import stdtrit

from explorer.studies.study import Study


@dataclass(frozen=True, eq=False, repr=False)
class Bridge(Study):
    """A `Study` that also holds a table with a row per run."""

    runs: pd.DataFrame


def baseline_table(runs: pd.DataFrame, baselines: Mapping[str, tuple[str, ...]]) -> pd.DataFrame:
    """Compare each measure with each of its baselines, all of which are columns of `runs`."""
    comparisons = [
        _compare(runs[[measure, baseline]].astype(float).dropna())
        for measure, names in baselines.items()
        for baseline in names
    ]
    return pd.DataFrame(comparisons).set_index("baseline")


def _compare(pairs: pd.DataFrame) -> dict[str, Any]:
    measure, baseline = pairs.columns
    differences = pairs[measure] - pairs[baseline]
    margin = stdtrit(len(pairs) - 1, 0.975) * differences.sem()
    return {
        "baseline": baseline,
        "measure": measure,
        "observed": pairs[measure].mean(),
        "expected": pairs[baseline].mean(),
        "difference": differences.mean(),
        "low": differences.mean() - margin,
        "high": differences.mean() + margin,
        "runs": len(pairs),
        "above": (differences > 1e-12).sum(),
        "below": (differences < -1e-12).sum(),
    }
