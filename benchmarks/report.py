"""Turning measured rows into Markdown: whole or summarised, with the targets that they miss."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from timing import cell, print_table


@dataclass(frozen=True)
class Table:
    """Measured rows. A "ratio" is a peer's time over ours, and a "target" the least it may be.

    The rows of a `grid` name a "call", an "input" and maybe a "size", and are too many to print.
    """

    title: str
    rows: list[dict]
    grid: bool = False


def print_part(tables: Iterable[Table], every_row: bool) -> None:
    """Print each table as it arrives, and then the rows that miss their targets."""
    missed = []
    for table in tables:
        summarised = table.grid and not every_row
        print(f"{table.title}{'. Each figure is the worst of any input' * summarised}:\n")
        print_table(_summary(table.rows) if summarised else table.rows)
        missed += filter(misses, table.rows)
    print("Missed targets:\n" if missed else "No target is missed.")
    for (work, target), rows in _grouped(missed, lambda row: (_work(row), row["target"])).items():
        print(f"- {work} (target {target}×): {'; '.join(map(_shortfall, rows))}")
    print(flush=True)


def misses(row: dict) -> bool:
    """Whether a row falls short of its target, or takes more memory than it may."""
    too_large = row.get("peak MB", 0) > row.get("most MB", math.inf)
    return too_large or row.get("ratio", math.inf) < (row.get("target") or 0)


def _work(row: dict) -> str:
    size = row.get("size", row.get("nodes"))
    return next(iter(row.values())) + ("" if size is None else f", {size}")


def _shortfall(row: dict) -> str:
    memory = f" in {cell(row['peak MB'])} MB" if "most MB" in row else ""
    return f"{row.get('input', '')} {row['ratio']:.2f}×{memory}".strip()


def _summary(rows: list[dict]) -> list[dict]:
    """Give each call one row, whose cells hold the worst figure at each size."""
    summary = []
    for call, group in _grouped(rows, lambda row: row["call"]).items():
        by_size = _grouped(group, lambda row: row.get("size"))
        line = {"call": call}
        if None not in by_size:
            line["sizes"] = " / ".join(by_size)
        for column, worst in ("ms", max), ("peak MB", max), ("ratio", min):
            figures = [
                worst((row[column] for row in rows if column in row), default=math.nan)
                for rows in by_size.values()
            ]
            if not all(map(math.isnan, figures)):
                line[column] = " / ".join(map(cell, figures))
        raced = [row for row in group if "ratio" in row]
        if raced:
            closest = min(raced, key=lambda row: row["ratio"])
            line |= {key: closest[key] for key in ("target", "peer") if key in closest}
        if "input" in (slowest := max(group, key=lambda row: row.get("ms", 0))):
            line["slowest on"] = slowest["input"]
        if refused := [row for row in group if "ms" not in row]:
            line["refused"] = "; ".join(f"{row['input']} ({row['size']})" for row in refused)
        summary.append(line)
    return sorted(summary, key=lambda line: "ratio" not in line)


def _grouped(rows: list[dict], key) -> dict:
    groups: dict = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups
