import io

import networkx as nx
import pytest

from explorer import macroscale, read_with_account


@pytest.fixture(scope="session")
def read():
    """Read text or bytes as a file, and return the graph with its account."""

    def read(content, **options):
        data = content.encode() if isinstance(content, str) else content
        return read_with_account(io.BytesIO(data), **options)

    return read


@pytest.fixture(scope="session")
def edges(read):
    """Read a file into text such as "a-b b-c" or "a>b:2", with the edges in sorted order."""

    def edges(content, **options):
        graph = read(content, **options)[0]
        mark, order = (">", list) if graph.is_directed() else ("-", sorted)
        return " ".join(
            sorted(
                mark.join(order(map(str, ends))) + ("" if weight is None else f":{weight:g}")
                for *ends, weight in graph.edges(data="weight")
            )
        )

    return edges


@pytest.fixture(scope="session")
def awkward_names():
    return [
        *("NA", "007", "7", "1.0", "#tag", "%d", " a", "a", "a ", "null", "Zoë", "東京", "a,b"),
        *('say "hi"', "=1+1", "@x", "$x^{$", "a&amp;b", "{{ 7*7 }}", "__proto__", "a\tb"),
        '</script><img src=x onerror="window.broken=1">',
        '<a href="x">link</a>',
    ]


@pytest.fixture(scope="session", params=[nx.Graph, nx.DiGraph])
def scale(request, awkward_names):
    """A weighted ring of awkward names, with a loop, an isolate, attributes and two groups."""
    graph = nx.cycle_graph(awkward_names, request.param)
    graph.add_edge("NA", "NA")
    graph.add_node("alone", kind="<b>odd</b>", x=3.5, age=7)
    for number, (*_, data) in enumerate(graph.edges(data=True)):
        data["weight"] = number / 3 + 1
    return macroscale(graph, [awkward_names[:3], awkward_names[13:15]], [4, 1])
