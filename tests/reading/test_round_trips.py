"""What NetworkX and igraph write reads back as the graph that they were given."""

import json
import random

import igraph
import networkx as nx
import pytest

from explorer import NeedsChoice


def as_json(data):
    return lambda graph, path: path.write_text(json.dumps(data(graph)))


def with_igraph(method):
    def write(graph, path):
        if method == "write_adjacency":  # It would count an undirected loop twice.
            graph.remove_edges_from(list(nx.selfloop_edges(graph)))
        other = igraph.Graph.from_networkx(graph)
        names = list(map(str, other.vs["_nx_name"]))
        del other.vs["_nx_name"]
        for key in ("name", {"write_gml": "label", "write_pajek": "id"}.get(method, "name")):
            other.vs[key] = names
        weights = {"write_ncol": "weights", "write_adjacency": "attribute"}.get(method)
        given = {weights: "weight" if nx.is_weighted(graph) else None} if weights else {}
        getattr(other, method)(str(path), **given)

    return write


# For each writer: its file's name, and what the format keeps besides the edges. With "order",
# nodes are known only by their places.
WRITERS = {
    "graphml": (nx.write_graphml, "g.graphml", "direction weights lone"),
    "gexf": (nx.write_gexf, "g.gexf", "direction weights lone"),
    "gml": (lambda g, path: nx.write_gml(g, path, str), "g.gml", "direction weights lone"),
    "pajek": (nx.write_pajek, "g.net", "direction weights lone"),
    "edgelist": (nx.write_edgelist, "g.edgelist.gz", "weights"),
    "edgelist, commas": (lambda g, p: nx.write_edgelist(g, p, delimiter=","), "g.csv", "weights"),
    "edgelist, bare": (lambda g, path: nx.write_edgelist(g, path, data=False), "g.txt", ""),
    "weighted edgelist": (nx.write_weighted_edgelist, "g.txt.bz2", "weights"),
    "adjlist": (nx.write_adjlist, "g.txt", "lone"),
    "node-link": (
        as_json(lambda graph: nx.node_link_data(graph, edges="edges")),
        "g.json",
        "direction weights lone",
    ),
    "cytoscape": (as_json(nx.cytoscape_data), "g.cyjs", "direction weights lone"),
    "pandas edges": (lambda g, path: nx.to_pandas_edgelist(g).to_csv(path), "g.csv", "weights"),
    "pandas matrix": (lambda g, p: nx.to_pandas_adjacency(g).to_csv(p), "g.csv", "weights lone"),
    "igraph graphml": (with_igraph("write_graphml"), "g.graphml", "direction weights lone order"),
    "igraph graphmlz": (with_igraph("write_graphmlz"), "g.z", "direction weights lone order"),
    "igraph gml": (with_igraph("write_gml"), "g.gml", "direction weights lone"),
    "igraph pajek": (with_igraph("write_pajek"), "g.net", "direction weights lone order"),
    "igraph ncol": (with_igraph("write_ncol"), "g.ncol", "weights"),
    "igraph edgelist": (with_igraph("write_edgelist"), "g.txt", "numbers"),
    "igraph matrix": (with_igraph("write_adjacency"), "g.txt", "weights lone order"),
}
NAMES = [int, lambda n: n + 1, "n{}".format, "Zoe_{:03}".format]


def generated(seed):
    rng = random.Random(seed)
    size = rng.choice([5, 8, 30, 120])
    graph = nx.gnm_random_graph(size, rng.randint(size, 3 * size), seed, directed=seed % 2)
    if seed % 3 == 0:
        graph.add_edge(1, 1)
        graph.add_node(size)
    if weight := rng.choice([None, rng.random, lambda: rng.randint(2, 9)]):
        nx.set_edge_attributes(graph, {edge: weight() for edge in graph.edges}, "weight")
    return nx.relabel_nodes(graph, rng.choice(NAMES))


def edge_weights(graph, name, weighted):
    ends = tuple if graph.is_directed() else frozenset
    edges = graph.edges(data="weight", default=1)
    return {ends([name[a], name[b]]): weight if weighted else 1 for a, b, weight in edges}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("writer", WRITERS)
def test_round_trip(read, tmp_path, writer):
    write, name, keeps = WRITERS[writer]
    for seed in range(40):
        graph = generated(seed)
        write(graph, path := tmp_path / name)
        options = {} if "direction" in keeps else {"directed": graph.is_directed()}
        try:
            result = read(path.read_bytes(), name=name, **options)[0]
        except NeedsChoice as question:
            # Small whole weights between a few numbered nodes could be nodes themselves.
            assert (question.option, len(graph) < 10) == ("ends", True), seed
            result = read(path.read_bytes(), ends=("column 1", "column 2"), **options)[0]
        ours, theirs = ({node: str(node) for node in each} for each in (result, graph))
        if "order" in keeps or "numbers" in keeps:
            theirs = {node: str(place) for place, node in enumerate(graph)}
        if "order" in keeps:
            ours = {node: str(place) for place, node in enumerate(result)}
        assert result.is_directed() == graph.is_directed(), seed
        assert "lone" not in keeps or set(ours.values()) == set(theirs.values()), seed
        expected = edge_weights(graph, theirs, "weights" in keeps)
        assert edge_weights(result, ours, True) == pytest.approx(expected), seed


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("method", ["write_dot", "write_leda", "write_lgl", "multiline"])
def test_other_formats_are_refused_whatever_their_names(read, tmp_path, method):
    write = nx.write_multiline_adjlist if method == "multiline" else with_igraph(method)
    write(nx.karate_club_graph(), path := tmp_path / "network.txt")
    with pytest.raises(ValueError, match="files are not read"):
        read(path.read_bytes(), name=path.name)
