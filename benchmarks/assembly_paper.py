"""Run the assembly paper's Figures 2 to 4 at full size, and check them against a reference file.

    python benchmarks/assembly_paper.py reference.json --figures folder

The reference holds statistics from a separate implementation. A mean agrees if it lies within four
combined standard errors, and a percentage if it lies within 8 points. The exit status is 1 if
anything disagrees. With no reference, the tables are only printed.
"""

import argparse
import json
import math
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from timing import print_table

import explorer as ex

STANDARD_ERRORS = 4
POINTS = 8


def check(what: str, ours: float, theirs: float, tolerance: float) -> dict:
    verdict = "yes" if abs(ours - theirs) <= tolerance else "NO"
    return {"what": what, "ours": ours, "reference": theirs, "within": tolerance, "agrees": verdict}


def check_mean(what: str, sample: pd.Series, theirs: dict, runs: int) -> dict:
    error = math.hypot(sample.sem(), theirs["sd"] / math.sqrt(runs))
    return check(what, sample.mean(), theirs["mean"], STANDARD_ERRORS * error)


def check_means(what: str, table: pd.DataFrame, reference: dict) -> Iterator[dict]:
    for name in table:
        yield check_mean(f"{what}: {name}", table[name], reference[name], reference["runs"])


def ensembles(reference: dict, rng: np.random.Generator) -> Iterator[dict]:
    for entry in reference["ensembles"]:
        table = ex.ensemble(entry["runs"], max_merges=entry["max_merges"], seed=rng)
        yield from check_means(f"M ≤ {entry['max_merges']}", table, entry)


def figure_2(study: ex.Study, reference: dict) -> Iterator[dict]:
    for row in study.table.to_dict("records"):
        if theirs := reference["atypicality"].get(row["model"], {}).get(row["property"]):
            for share in ("over_2", "over_4"):
                what = f"Figure 2, {row['model']}: {row['property']} {share}"
                yield check(what, row[share], theirs[share], POINTS)


def figure_3(reference: dict, rng: np.random.Generator) -> Iterator[dict]:
    """The reference gives the final width of cones of 50 futures, averaged over many runs."""
    cones = reference["history_loss"]
    losses, widths = list(map(int, cones["width"])), []
    for _ in range(cones["runs"]):
        table = ex.history_loss(ex.assemble(max_merges=2, seed=rng), losses, 50, seed=rng).table
        last = table[table["step"] == 25].set_index("loss")
        widths.append(last["maximum"] - last["minimum"])
    for loss, sample in pd.DataFrame(widths).items():
        theirs = cones["width"][str(loss)]
        yield check_mean(f"Figure 3: width at loss {loss}", sample, theirs, cones["runs"])


def figure_4(study: ex.Study, reference: dict) -> Iterator[dict]:
    [ordinary] = (entry for entry in reference["ensembles"] if entry["max_merges"] == 3)
    yield from check_means("Figure 4, ordinary", study.ordinary, ordinary)
    yield from check_means("Figure 4, erased", study.erased, reference["erased_history"])


def full_size_figures(seed: int, folder: Path | None) -> dict[int, ex.Study]:
    makers = {
        2: lambda: ex.atypicality(graphs=1000, samples=1000, seed=seed),
        3: lambda: ex.history_loss(ex.assemble(max_merges=2, seed=seed), futures=1000, seed=seed),
        4: lambda: ex.erased_history(runs=1000, seed=seed),
    }
    studies = {}
    for number, make in makers.items():
        start = time.process_time()
        study = studies[number] = make()
        if not study.complete:
            sys.exit(f"Figure {number} was interrupted.")
        print(f"Figure {number}: {time.process_time() - start:.1f} s of processor time\n")
        print_table(
            (study.table.query("step == 25") if number == 3 else study.table).to_dict("records")
        )
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            study.figure.write_html(folder / f"figure-{number}.html")
    return studies


def print_other_claims(seed: int) -> None:
    """The paper's statements about p and M, and the share of small graphs that have no Z."""
    models = [{"max_merges": most} for most in (1, 2, 3, 6, None)]
    models += [{"merge_draw": "clamped"}, {"p": 0}, {"p": 1}]
    rows = []
    for model in models:
        table = ex.ensemble(
            10_000, seed=seed, properties=["nodes", "mean_degree", "clustering"], **model
        )
        spreads = {name: f"{table[name].mean():.4g} ± {table[name].std():.4g}" for name in table}
        rows.append({"changed from the defaults": str(model), **spreads})
    print_table(rows)
    print("After 5 steps:\n")
    print_table(ex.atypicality(models="degree", steps=5, seed=seed).table.to_dict("records"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "reference", type=Path, nargs="?", help="the JSON file of reference statistics"
    )
    parser.add_argument("--figures", type=Path, help="a folder to write the figures to")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    reference = options.reference and json.loads(options.reference.read_text(encoding="utf-8"))

    studies = full_size_figures(options.seed, options.figures)
    print_other_claims(options.seed)
    if reference is None:
        return 0
    rng = np.random.default_rng([options.seed, 1])
    rows = [
        *ensembles(reference, rng),
        *figure_2(studies[2], reference),
        *figure_3(reference, rng),
        *figure_4(studies[4], reference),
    ]
    print_table(rows)
    agreeing = sum(row["agrees"] == "yes" for row in rows)
    print(f"{agreeing} of {len(rows)} figures agree.")
    return int(agreeing < len(rows))


if __name__ == "__main__":
    sys.exit(main())
