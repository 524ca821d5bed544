from threading import Event

import networkx as nx
import pytest

import explorer as ex
from explorer.catalogue import measure
from explorer.execution.stopping import Stopped
from explorer.network.markov import iteration

GRAPH = nx.gnm_random_graph(600, 9000, seed=1, directed=True)


@pytest.fixture
def stop(monkeypatch):
    """An event that is set once the stationary solve has begun, and must end it."""
    stop, sweeps, sweep = Event(), [], iteration._sweep

    def counted(*arguments):
        stop.set()
        sweeps.append(1)
        return sweep(*arguments)

    monkeypatch.setattr(iteration, "_sweep", counted)
    yield stop
    assert len(sweeps) == 1


@pytest.mark.parametrize("method", ["spectral", "refined", "greedy", "gradient", "optics"])
def test_a_search_stops_during_the_stationary_solve(stop, method):
    assert ex.coarse_grain(GRAPH, method, seed=1, stop=stop).groups == []


@pytest.mark.parametrize("name", ["entropy_rate", "causal_emergence"])
def test_a_property_stops_during_the_stationary_solve(stop, name):
    with pytest.raises(Stopped):
        measure(GRAPH, name, stop=stop)
