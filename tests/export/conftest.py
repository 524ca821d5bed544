import networkx as nx
import pytest

from explorer import macroscale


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
