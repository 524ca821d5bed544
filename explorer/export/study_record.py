"""A study as plain data, ready for JSON.

A value that JSON lacks stands as an object with one key, which names its kind.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import fields
from importlib import import_module
from typing import Any

import numpy as np

from explorer.assembly.record import from_record, to_record
from explorer.assembly.trajectory import Trajectory
from explorer.emergence.macroscale import Macroscale
from explorer.export.scale_record import read_scale, scale_record
from explorer.network.wording import quoted
from explorer.studies.study import Study

# The module in `studies` of each class of study. Saved files hold these names, so they stay.
CLASSES = {
    "Study": "study",
    "Atypicality": "assembly.atypicality",
    "Erasure": "assembly.erasure",
    "Steering": "assembly.steering",
    "Bridge": "bridge.baselines",
    "Gallery": "emergence.gallery",
    "MethodComparison": "emergence.searches",
    "Significance": "emergence.significance",
    "Stability": "emergence.stability",
}


def study_record(study: Study) -> dict[str, Any]:
    """Return a study as JSON data."""
    if (name := type(study).__name__) not in CLASSES:
        raise TypeError(f"a {name} cannot be saved, as it is not one of the package's studies")
    return {
        "study": name,
        "fields": {f.name: _plain(getattr(study, f.name)) for f in fields(study)},
    }


def read_study(data: dict[str, Any]) -> Study:
    """Return the study that `study_record` described."""
    try:
        kind = getattr(import_module(f"explorer.studies.{CLASSES[data['study']]}"), data["study"])
        return kind(**{name: _value(each) for name, each in data["fields"].items()})
    except (AttributeError, KeyError, TypeError) as error:
        raise ValueError(f"the saved study is damaged: {error!r}") from None


def _plain(value: Any) -> Any:
    from pandas import NA, DataFrame

    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float) and not math.isfinite(value):
        return {"real": str(value)}
    if value is None or value is NA or isinstance(value, str | int | float):
        return None if value is NA else value
    if isinstance(value, list | range):
        return [_plain(each) for each in value]
    if isinstance(value, tuple):
        return {"tuple": _plain(list(value))}
    if isinstance(value, Mapping):
        return {"mapping": [_plain(list(item)) for item in value.items()]}
    if isinstance(value, Macroscale):
        return {"macroscale": scale_record(value)}
    if isinstance(value, Trajectory):
        return {"trajectory": to_record(value)}
    if isinstance(value, DataFrame):
        return {"table": _plain(_table_parts(value))}
    raise ValueError(f"{quoted(value)} cannot be saved: values must be text, numbers or tuples")


def _table_parts(table: Any) -> list[Any]:
    def typed(values: Any) -> list[Any]:
        return [values.name, str(values.dtype), values.tolist()]

    index = [typed(table.index.get_level_values(at)) for at in range(table.index.nlevels)]
    return [index, [typed(column) for _, column in table.items()], table.columns.names, table.attrs]


def _table(parts: list[Any]) -> Any:
    import pandas as pd

    levels, columns, headings, attrs = _value(parts)
    index = [
        pd.Index(values, kind, name=name, tupleize_cols=False) for name, kind, values in levels
    ]
    table = pd.DataFrame({name: pd.Series(values, dtype=kind) for name, kind, values in columns})
    table.index = pd.MultiIndex.from_arrays(index) if len(index) > 1 else index[0]
    table.columns.names, table.attrs = headings, attrs
    return table


def _value(plain: Any) -> Any:
    if isinstance(plain, list):
        return [_value(each) for each in plain]
    if not isinstance(plain, dict):
        return plain
    ((kind, content),) = plain.items()
    return _READERS[kind](content)


_READERS: dict[str, Callable[[Any], Any]] = {
    "real": float,
    "tuple": lambda parts: tuple(_value(parts)),
    "mapping": lambda items: dict(_value(items)),
    "macroscale": read_scale,
    "trajectory": from_record,
    "table": _table,
}
