"""Whether history builds higher scales, by default and with one setting changed at a time.

Run as ``python benchmarks/bridge.py``.
"""

from timing import print_table

import explorer as ex

SETTINGS = (
    {},
    {"method": "spectral"},
    {"block_size": 5},
    {"block_size": 20},
    {"max_merges": 1},
)

if __name__ == "__main__":
    for setting in SETTINGS:
        study = ex.history_and_emergence(runs=1000, seed=1, **setting)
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
