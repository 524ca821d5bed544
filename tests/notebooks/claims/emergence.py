"""The claims of the emergence lessons."""

import math
from io import BytesIO

import networkx as nx
from scipy.special import stirling2
from scipy.stats import entropy

import explorer as ex
from tests.notebooks.claims.using import gain, move, press, settle, value

PARTS = ["determinism", "degeneracy", "effective_information"]


def parts(graph):
    return [round(part, 9) + 0 for part in ex.properties(graph, PARTS).values()]


def group_by_hand(panel, nodes):
    """Return the macroscale from grouping these nodes, and undo it."""
    buttons = panel.page("groups").buttons
    panel.selection = nodes
    buttons["group"].click()
    scale = settle(panel).scale
    press(panel, "undo")
    assert settle(panel).scale.groups == []
    return scale


def lesson_3(loop, funnel, star):
    yield f"| 0 | 1 | {math.log2(3):.3f} | 2 |"
    assert (parts(loop.graph), parts(funnel.graph)) == ([2, 0, 2], [2, 2, 0])
    yield f"The loop has {ex.effective_information(loop.graph):.0f} bits"
    yield f"The funnel has {abs(ex.effective_information(funnel.graph)):.0f} bits"

    told, not_told = math.log2(3) / 4, entropy([9, 1, 1, 1], base=2)
    micro = ex.effective_information(star.graph)
    assert math.isclose(micro, not_told - told)
    yield f"{math.log2(3):.3f} / 4 = {told:.3f} bits"
    yield f"those chances is {not_told:.3f} bits"
    yield f"comes to {micro:.3f} bits"
    leaves, pair, mixed, whole = (
        group_by_hand(star, nodes).causal_emergence
        for nodes in ("ABC", "AB", ["hub", "A"], star.graph)
    )
    yield f"from {micro:.3f} to {micro + leaves:g} bit"
    yield f"A and B gains {pair:.3f} bits"
    yield f"with A loses {-mixed:.3f} bits"
    yield f"loses all its {-whole:.3f} bits"

    determinism, degeneracy, information = parts(nx.cycle_graph(4))
    yield f"two choices: {2 - determinism:g} bit"
    yield f"equally likely: {2 - degeneracy:g} bits"
    yield f"determinism is {determinism:g}, degeneracy is {degeneracy:g} and EI is {information:g}"
    large = ex.macroscale(nx.star_graph(100), [range(1, 101)])
    yield f"only {ex.effective_information(nx.star_graph(100)):.3f} bits"
    yield f"still has {parts(large)[2]:g} bit, a gain of {large.causal_emergence:.3f} bits"


def lesson_4(across, growing, sweeping):
    assert 1 < means_by_alpha(across)[1]["causal_emergence"].idxmax() < 3
    for alpha in (0, 1, 1.5, 2, 4):
        scale, graph = move(growing, alpha=alpha).scale, growing.graph
        yield f"| {alpha} | {scale.causal_emergence:.3f} | {len(scale.graph)} |"
        leaves = [all(graph.degree[node] == 1 for node in group) for group in scale.groups]
        assert sum(leaves) > len(leaves) / 2
    yield f"A macroscale has {len(growing.scale.graph)} nodes"
    yield f"log₂ 2 = {parts(growing.scale)[2]:g} bit"
    assert nx.is_isomorphic(growing.graph, nx.star_graph(149))

    yield f"starts at {gain(sweeping):.3f} bits"
    move(sweeping, epsilon=1)
    yield f"only {len(sweeping.scale.graph)} nodes are left, and {-gain(sweeping):.3f} bits"
    press(sweeping, "best")
    yield f"peaks at {gain(sweeping):.3f} bits near ε = {sweeping.controls['epsilon'].value}"
    for min_samples in (2, 3):
        scale, graph = move(sweeping, min_samples=min_samples).scale, sweeping.graph
        assert min(map(len, scale.groups)) == min_samples
        (determinism, degeneracy, _), macro = parts(graph), parts(scale)
        assert 0 < determinism - macro[0] < degeneracy - macro[1]
    yield f"a little higher, {gain(sweeping):.3f} bits"
    yield f"{(abs(ex.spectrum(graph)) < 1e-7).sum()} of the {len(graph)} eigenvalues are zero"
    yield f"It is {value(nx.star_graph(10), 'kernel_dimension')}. A step forgets"


def lesson_5(comparing, walking, study):
    yield f"{stirling2(10, range(11), exact=True).sum():,} ways"
    table = ex.compare_methods(comparing.graph, seed=comparing.state.seed, progress=False).table
    gains = table.set_index("method")["causal_emergence"]
    low, high = math.floor(10 * gains.min()) / 10, math.ceil(10 * gains.max()) / 10
    yield f"all five gain between {low} and {high} bits"
    assert (len(gains), gains.index[0], gains.idxmin()) == (5, "spectral", "gradient")
    agreement = table.set_index("method")["agreement"]
    assert agreement.idxmin() == "gradient"
    yield f"with the sweep above {math.floor(10 * agreement.drop('gradient').min()) / 10}"
    assert move(comparing, network="les_miserables").scale.groups == []
    refined = ex.coarse_grain(comparing.graph, "refined", comparing.state.seed)
    yield f"Refined gains {refined.causal_emergence:.2f} bits"

    yield f"has {len(walking.scale.graph)} nodes in place of {len(walking.graph)}"
    assert ex.consistency(walking.scale, 30).max() < 1e-9
    divergence = ex.consistency(move(walking, epsilon=0.9).scale, 30)
    yield f"jumps to {divergence.max():.3f} bits"
    assert divergence[-1] < divergence.max() / 10

    micro, macro = means_by_alpha(study)
    yield "bands hold the middle 80%"
    for name in ("degeneracy", "determinism"):
        yield f"from {micro[name][1.5]:.2f} to {macro[name][1.5]:.2f} bits"
    assert macro["causal_emergence"][:0.5].max() < 0.06
    yield f"peaks at α = {macro['causal_emergence'].idxmax()}"
    for name in ("entropy_rate", "degree_variance", "kernel_dimension"):
        assert (macro[name][1.5:] < micro[name][1.5:] / 3).all()
    assert (macro["betweenness"][0:3] > micro["betweenness"][0:3]).all()
    yield from ("gains 0.2 bits and another gains 0.5 bits", "at least 0.5 bits")  # An exercise.


def means_by_alpha(study):
    means = study.table.groupby(["scale", "alpha"]).mean()
    return means.loc["micro"], means.loc["macro"]


def lesson_6(office, club):
    graph, weighted = office.graph, gain(office)
    yield f"{len(graph)} nodes and {graph.size()} undirected edges"
    teams = [{"Ben", "Cy", "Dee", "Eve"}, {"Gus", "Hal", "Ivy", "Jo"}]
    assert sorted(office.scale.groups, key=min) == teams
    yield f"the gain is {weighted:.3f} bits"
    ex.write_network(office.scale, file := BytesIO(), format="graphml")
    uploaded = ex.read_network(BytesIO(file.getvalue()), weight=None)
    yield f"from {weighted:.3f} to {ex.coarse_grain(uploaded, seed=1).causal_emergence:.3f} bits"

    graph.add_edge("Ben", "Gus", weight=5)
    pairs, trios = ex.coarse_grain(graph, seed=1), [team - {"Ben", "Gus"} for team in teams]
    assert [len(pair & trio) for pair in sorted(pairs.groups, key=min) for trio in trios] == [
        2,
        0,
        0,
        2,
    ]
    yield f"Two pairs still gain {pairs.causal_emergence:.3f} bits"
    yield f"two trios now lose {-ex.macroscale(graph, trios).causal_emergence:.3f} bits"

    graph, groups = club.graph, club.scale.groups
    yield f"among {len(graph)} members"
    yield f"{len(groups)} macro-nodes, which hold only {sum(map(len, groups))} of the members"
    yield f"and gains {gain(club):.2f} bits"
    assert {frozenset(graph[member]) for member in max(groups, key=len)} == {frozenset({32, 33})}
    move(club, network="florentine")
    for _, method in club.controls["method"].options:
        assert move(club, method=method).scale.groups == []
