"""The claims of the lessons that rest on many runs."""

import explorer as ex
from tests.notebooks.claims.emergence import means_by_alpha
from tests.notebooks.claims.using import gain, move, press


def lesson_7(explorer, study, trees):
    panel = explorer.assembly
    run, scale = panel.trajectory, move(panel, macro_nodes=True).settled().scale
    yield f"in {len(run)} steps, and has {len(panel.graph)} nodes"
    hubs = ex.spectral_sweep(ex.preferential_attachment(150, 1, 2, seed=1)).best.causal_emergence
    yield f"gained about {hubs:.0f} bits"
    yield f"Much less: {scale.causal_emergence:.3f} bits"
    yield f"finds {len(scale.groups)} macro-nodes"
    assert {len(group) for group in scale.groups} == {2}
    yield f"It has {run.sizes[3]} nodes, and went in {ex.lineage(run).copies[3]} times"
    press(panel, "send")
    assert scale.causal_emergence <= gain(move(explorer.emergence, method="refined")) < hubs / 20

    def with_and_without(seed):
        scenes = (move(panel, seed=seed, erase_history=erase).settled() for erase in (False, True))
        return [scene.scale.causal_emergence for scene in scenes]

    lowered, raised, nothing = map(with_and_without, (7, 13, 3))
    assert lowered[0] > lowered[1]
    assert raised[0] < raised[1]
    assert nothing == [0, 0]

    table, controls = study.table, ["same_degrees", "erased_history"]
    observed, expected = table["observed"], table["expected"]
    assert (table["low"][controls] > 0).all()
    assert observed["same_degrees"] < hubs / 100
    yield (
        f"{observed['same_degrees']:.3f} bits, against {expected['same_degrees']:.3f} with the "
        f"same degrees and {expected['erased_history']:.3f} with history erased"
    )
    yield f"{observed['any_pair']:.0%} of the time, against {expected['any_pair']:.0%} for any two"
    yield f"{expected['same_distance']:.0%} share a block"
    points, fair = 100 * table["difference"], 100 * table.loc["same_distance", ["low", "high"]]
    yield (
        f"from {points['any_pair']:.0f} percentage points to {points['same_distance']:.0f}, "
        f"with an interval of {fair['low']:.0f} to {fair['high']:.0f}"
    )
    assert abs(points["same_distance"] - points["same_distance_and_degrees"]) < 3

    yield f"larger, about {trees.table['observed']['same_degrees']:.2f} bits"
    assert (trees.table["high"][["same_distance", "same_distance_and_degrees"]] < 0).all()


def lesson_8(one, many, cones, erasure, searches, gallery, across):
    assert (one.table["z"] * [1, 1, 1, -1] > 2).all()
    shares = many.table.set_index(["model", "property"])["over_2"]
    assert shares.min() > 50
    yield "{clustering:.0f}% pass for clustering and {betweenness:.0f}% for".format(
        **shares["degree"]
    )
    young = ex.atypicality(100, 100, steps=5, seed=1, progress=False).table
    assert young.query("model == 'degree'")["over_2"].max() < 20

    ends = cones.table.query("step == 25").set_index("loss")
    widths = ends["maximum"] - ends["minimum"]
    assert widths[25] / 2 > widths[20] > widths[15] > max(widths[10], widths[5])
    assert erasure.table["p_value"].max() < 1e-9
    gaps = erasure.table.set_index("property")["statistic"]
    yield f"its gap D is {gaps['clustering']:.2f}"
    yield f"the next largest is {gaps.drop('clustering').max():.2f}"

    by_alpha = searches.table.query("varied == 'alpha'")
    gains = by_alpha.pivot_table("causal_emergence", "alpha", "method")
    assert (gains["spectral"] - gains["greedy"]).abs().max() < 0.1
    yield "within 0.1 bits of each other"
    assert (gains["gradient"] < gains[["spectral", "greedy"]].min(axis=1))[1.5:].all()

    sparse, dense = (gallery.table.query(f"m == {m}").set_index("alpha") for m in (1, 3))
    yield f"goes {', '.join(map(str, sparse['grouped_nodes']))}."
    assert dense["grouped_nodes"][1] == 0 < sparse["grouped_nodes"][1]
    assert (dense["causal_emergence"] <= sparse["causal_emergence"]).all()

    micro, macro = means_by_alpha(across)
    for name in ("degeneracy", "entropy_rate"):
        assert (macro[name] < micro[name]).all()
    yield f"higher only from α = {(macro['efficiency'] > micro['efficiency'] + 0.01).idxmax():g}."
    yield f"from {micro['determinism'][1.5]:.2f} to {macro['determinism'][1.5]:.2f} bits"
