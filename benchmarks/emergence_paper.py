"""The emergence paper's three figures at its own size, as tables.

Run as ``python benchmarks/emergence_paper.py [FOLDER]``. The figures go in FOLDER, if given.
"""

import sys
from pathlib import Path

import numpy as np
from timing import print_table

import explorer as ex


def show(title, table):
    print(f"{title}\n")
    print_table(table.reset_index().to_dict("records"))


def figure_1():
    study = ex.search_benchmark(sizes=(25, 50, 100, 150, 300), graphs=5, seed=1)
    table = study.table.assign(milliseconds=1000 * study.table["seconds"])
    for column in ("milliseconds", "causal_emergence"):
        for varied, rows in table.groupby("varied"):
            show(f"Figure 1: mean {column}", rows.pivot_table(column, varied, "method"))
    return study


def figure_2():
    study = ex.macroscale_gallery(seed=1)
    show("Figure 2", study.table.set_index("m"))
    return study


def figure_3():
    study = ex.properties_across_scales(seed=1)
    table = study.table.drop(columns="seed")
    table["indeterminism"] = np.log2(table["nodes"]) - table["determinism"]
    for scale, rows in table.groupby("scale"):
        show(
            f"Figure 3: means at the {scale}scale",
            rows.drop(columns="scale").groupby("alpha").mean(),
        )
    return study


if __name__ == "__main__":
    for figure in (figure_1, figure_2, figure_3):
        study = figure()
        if len(sys.argv) > 1:
            folder = Path(sys.argv[1])
            folder.mkdir(parents=True, exist_ok=True)
            study.figure.write_html(folder / f"emergence_{figure.__name__}.html")
