"""The claims of the lessons that rest on many runs."""

import math

import networkx as nx

import explorer as ex
from tests.notebooks.claims.emergence import means_by_alpha
from tests.notebooks.claims.using import gain, move, press, settle, value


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
    assert scale.causal_emergence <= gain(explorer.emergence) < hubs / 20

    def with_and_without(seed):
        scenes = (move(panel, seed=seed, erase_history=erase).settled() for erase in (False, True))
        return [scene.scale.causal_emergence for scene in scenes]

    lowered, raised, nothing = map(with_and_without, (7, 8, 10))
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


def lesson_9(panel, novel, tree, stability):
    assert panel.scale.groups == []
    graph, scale = panel.graph, press(panel, "best").scale
    yield f"all {len(graph)} nodes"
    yield f"peak at {len(scale.tags)} nodes and {gain(panel):.3f} bits"
    students = next(group for group in scale.groups if "Enjolras" in group)
    assert len(students) == 9 and {"Courfeyrac", "Combeferre", "MmeHucheloup"} < students
    largest = max(scale.groups, key=len)
    assert "Cosette" in largest and sum("Valjean" not in graph[each] for each in largest) == 1
    assert sum(len(graph[each]) == 1 for each in largest) >= 3
    sizes = ex.hierarchy(graph, seed=1).table
    yield f"Effectiveness peaks at {sizes['nodes'][sizes['effectiveness'].idxmax()]} nodes"
    assert gain(move(panel, scale=5)) < 0

    row = novel.table.iloc[0]
    assert max(novel.gains) < row["value"] and math.isclose(row["value"], scale.causal_emergence)
    yield f"they average {row['mean']:.3f} bits"
    yield f"p-value of {row['p']:.3f}"
    other = tree.table.iloc[0]
    assert other["mean"] > other["value"] > 2 * row["value"]
    yield f"gains {other['value']:.2f} bits"
    yield f"{other['mean']:.2f} bits on average"

    low, high = math.floor(100 * min(stability.gains)), math.ceil(100 * max(stability.gains))
    yield f"between {low / 100:.2f} and {high / 100:.2f} bits"
    yield f"agree by only {stability.agreement:.1f}"
    yield from ("runs it 20 times", "A network gains 0.05 bits")  # A setting, and an exercise.


def lesson_10(game, steered, panel, bridge):
    hexagon = nx.cycle_graph(6)
    yield f"has {hexagon.size()} edges, so adding one at a time takes {hexagon.size() - 1} joins"
    game.page("build").answer.click()
    assert nx.is_isomorphic(settle(game).graph, hexagon)
    yield f"{len(game.trajectory)} joins. Two edges"
    assert len(game.trajectory) == ex.assembly_index(hexagon).lower

    last = steered.table.iloc[-1]
    assert last["minimum"] > last["unselected_maximum"]
    yield f"a mean degree of {last['best']:.1f}"
    yield f"no unselected run passes {math.ceil(10 * last['unselected_maximum']) / 10}"
    panel.page("steer").adopt.click()
    assert math.isclose(value(settle(panel).graph, "mean_degree"), last["best"])
    free = ex.steer("clustering", min_nodes=0, seed=1, progress=False).best.largest()
    assert value(free, "clustering") == 1 and len(free) < 10

    observed, expected = bridge.table["observed"].iloc[0], bridge.table["expected"]
    assert observed > 3 * expected["best_plain"] and expected["same_degrees"] > observed / 2
    yield f"{observed:.2f} bits on average, against {expected['best_plain']:.2f}"
    yield f"reach {expected['same_degrees']:.2f} bits"
    yield "a path of 8 edges"
    yield f"{ex.assembly_index(nx.path_graph(9)).upper} joins. Each can double"
