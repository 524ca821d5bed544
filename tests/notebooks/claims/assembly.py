"""The claims of the tour and the assembly lessons."""

import networkx as nx

import explorer as ex
from tests.notebooks.claims.using import gain, move, press, value


def lesson_0(explorer):
    panel = explorer.assembly
    first = panel.trajectory
    yield f"a graph of {len(panel.graph)} nodes, built in {len(first)} steps"
    assert move(panel, seed=5).trajectory != first
    assert move(panel, seed=4).trajectory == first
    run = press(panel, "step").trajectory
    yield f"jumps to {len(panel.graph)} nodes"
    yield f"earlier graph of {run.sizes[run.merges[-1].right]} nodes"

    panel = explorer.emergence
    yield f"a network of {len(panel.graph)} nodes"
    yield f"That leaves {len(panel.scale.graph)} nodes"
    yield f"The green number, {gain(panel):+.3f} bits"
    yield f"back to about {panel.state.values['alpha']}"
    assert gain(move(panel, epsilon=1)) < 0 < gain(press(panel, "best"))
    assert max(dict(move(panel, alpha=4).graph.degree).values()) > 0.95 * len(panel.graph)
    assert gain(move(panel, network="les_miserables")) > 0
    yield f"Just {len(move(panel, network='star').scale.graph)} nodes"


def lesson_1(stepping, family, tuning):
    g1, g2, g3, g4, g5 = (press(stepping, "step").graph for _ in range(5))
    run = stepping.trajectory
    assert [(merge.left, merge.right) for merge in run.merges[::2]] == [(1, 0), (3, 3), (5, 5)]
    assert len(run.merges[0].pairs) == 1
    yield f"G1 has {len(g1)} nodes and {g1.size()} edges"
    yield f"Step 2 merges {len(run.merges[1].pairs)} pairs"
    assert len(nx.cycle_basis(g2)) == 1
    yield f"Each has {g2.size()} edges, yet G3 has {g3.size()} edges"
    yield f"from {len(g4)} nodes to {len(g5)} nodes"

    assert family.trajectory == run
    yield f"{ex.lineage(run).copies[2]} copies of G1"
    assert ex.lineage(run, 5).copies[2] == 3

    yield f"reaches {len(tuning.graph)} nodes in {len(tuning.trajectory)} steps"
    low, high = (len(move(tuning, p=p).graph) for p in (0, 1))
    yield f"{low} nodes with p = 0, and {high} nodes with p = 1"
    tree, dense = (move(tuning, p=0.5, max_merges=most).graph for most in (1, 6))
    assert nx.is_tree(tree)
    assert len(dense) < len(tree)
    yield f"mean degree is {value(tree, 'mean_degree'):.3f} when Largest M is 1"
    yield f"{value(dense, 'mean_degree'):.3f} when it is 6"
    yield "L has 10 nodes"  # Given by an exercise.


def lesson_2(unusual, rewinding, cones, erasing, study):
    def scores(model="degree"):
        return ex.unusualness(unusual.graph, model, seed=unusual.state.seed, progress=False).table

    table = scores()
    clustering, diameter = table.loc["clustering"], table.loc["diameter"]
    yield f"is {clustering['value']:.3f}, and the controls average {clustering['mean']:.2f}"
    yield f"a diameter of {diameter['value']:.0f} against about {diameter['mean']:.0f}"
    assert table.loc["algebraic_connectivity", "z"] < 0
    assert (table["z"].abs() > 2).all()
    assert (scores("er")["z"].abs() > 2).all()
    move(unusual, timeline=5)
    assert (scores()["z"].abs() < 2).all()

    assert rewinding.futures[0] == ex.assemble(steps=25, max_merges=2, seed=2)

    def width(loss):
        end = cones.table[cones.table["loss"] == loss].iloc[-1]
        return end["maximum"] - end["minimum"]

    yield "{:.2f} wide for a loss of 5, {:.2f} for 10, {:.2f} for 20 and {:.2f} for 25".format(
        *map(width, (5, 10, 20, 25))
    )

    before, after = erasing.graph, move(erasing, erase_history=True).graph
    yield f"from {value(before, 'clustering'):.3f} to {value(after, 'clustering'):.3f}"
    assert len(before) == len(after)
    yield f"keeps its {len(after)} nodes"
    row = study.table.loc[study.table["statistic"].idxmax()]
    yield (
        f"{row['property'].capitalize()} differs most, "
        f"averaging {row['mean']:.2f} with history and {row['erased_mean']:.2f} without"
    )
    assert (study.table["p_value"] < 0.01).all()
    assert (study.table["statistic"] < 0.4).sum() == 3
    assert nx.is_tree(ex.assemble(max_merges=1, seed=2).erase_history(seed=2).largest())
