"""Whether history or selection builds higher scales, with one setting changed at a time.

Run as ``python benchmarks/bridge.py``, with ``history`` or ``selection`` for one half alone.
"""

import sys

from timing import print_table

import explorer as ex

SETTINGS = (
    {},
    {"method": "spectral"},
    {"block_size": 5},
    {"block_size": 20},
    {"max_merges": 1},
)


def history() -> None:
    for setting in SETTINGS:
        study = ex.history_and_emergence(runs=1000, seed=1, progress=False, **setting)
        runs = study.runs
        print(f"{setting or 'Default'}\n")
        print_table(study.table.reset_index().to_dict("records"))

        whole = runs[~runs["control_split"]]
        excess = whole["causal_emergence"] - whole["same_degrees"]
        facts = {
            "median nodes": runs["nodes"].median(),
            "median gain": runs["causal_emergence"].median(),
            "largest gain": runs["causal_emergence"].max(),
            "share that gain": (runs["causal_emergence"] > 0).mean(),
            "share of nodes grouped": (runs["grouped_nodes"] / runs["nodes"]).mean(),
            "nodes a macro-node": runs["grouped_nodes"].sum() / runs["macro_nodes"].sum(),
            "share of block pairs grouped": runs["block_grouped"].mean(),
            "share of controls split": runs["control_split"].mean(),
            "runs with a connected control": len(whole),
            "their excess": excess.mean(),
            "its standard error": excess.sem(),
        }
        print_table([facts])


def selection() -> None:
    for max_degree in None, 4:
        study = ex.selection_and_emergence(12, max_degree=max_degree, seed=1, progress=False)
        print(f"Steering with max_degree={max_degree}\n")
        print_table(study.table.reset_index().to_dict("records"))
        print_table(study.runs.drop(columns="seed").describe().reset_index().to_dict("records"))
        print(f"Runs with p ≤ 0.05: {(study.runs['p'] <= 0.05).sum()}\n", flush=True)


if __name__ == "__main__":
    for half in history, selection:
        if half.__name__ in sys.argv or len(sys.argv) == 1:
            half()
