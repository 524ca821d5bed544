from threading import Event

import networkx as nx
import pytest

import explorer as ex
from explorer.catalogue import measure
from explorer.network import stationary_solver

GRAPH = nx.gnm_random_graph(600, 9000, seed=1, directed=True)


@pytest.fixture
def stop(monkeypatch):
    """An event that is set once the stationary solve has begun. The solve outlasts the test."""
    stop, released, ended = Event(), Event(), Event()

    def stalled(step, supply):
        stop.set()
        released.wait(20)
        ended.set()
        raise RuntimeError("never solved")

    monkeypatch.setattr(stationary_solver, "balance", stalled)
    yield stop
    assert stop.is_set()
    assert not ended.is_set()
    released.set()


@pytest.mark.parametrize("method", ["spectral", "refined", "greedy", "gradient", "optics"])
def test_a_search_stops_during_the_stationary_solve(stop, method):
    assert ex.coarse_grain(GRAPH, method, seed=1, stop=stop).groups == []


@pytest.mark.parametrize("name", ["entropy_rate", "causal_emergence"])
def test_a_property_stops_during_the_stationary_solve(stop, name):
    assert measure(GRAPH, name, stop=stop)[name].note == "stopped before it was finished"
