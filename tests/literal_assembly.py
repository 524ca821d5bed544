"""The paper's Algorithm 1 in plain NetworkX: the peer for timings, and an answer for tests."""

import random

import networkx as nx


def literal_pool(
    rng: random.Random,
    steps: int = 25,
    p: float = 0.5,
    max_merges: int | None = 3,
    pool: list[nx.Graph] | None = None,
    merge_draw: str = "uniform",
) -> list[nx.Graph]:
    """Return the pool after one run."""
    graphs = list(pool or [nx.path_graph(2), nx.path_graph(3)])
    for _ in range(steps):
        left = literal_largest(rng, graphs) if rng.random() < p else rng.choice(graphs)
        right = rng.choice(graphs)
        room = min(len(left), len(right), max_merges or len(left))
        merges = min(room, rng.randint(1, max_merges if merge_draw == "clamped" else room))
        pairs = zip(rng.sample(list(left), merges), rng.sample(list(right), merges), strict=True)
        graphs.append(literal_product(left, right, list(pairs)))
    return graphs


def literal_largest(rng: random.Random, graphs: list[nx.Graph]) -> nx.Graph:
    """Choose among the graphs with the most nodes."""
    most = max(map(len, graphs))
    return rng.choice([graph for graph in graphs if len(graph) == most])


def literal_product(left: nx.Graph, right: nx.Graph, pairs: list[tuple[int, int]]) -> nx.Graph:
    """Merge each (node of L, node of R) of two graphs on 0..n−1."""
    places = {second: first for first, second in pairs}
    unpaired = [node for node in sorted(right) if node not in places]
    places.update((node, len(left) + rank) for rank, node in enumerate(unpaired))
    product = left.copy()
    product.add_nodes_from(places.values())
    product.add_edges_from((places[first], places[second]) for first, second in right.edges)
    return product
