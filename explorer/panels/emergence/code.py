"""The Python that rebuilds what the emergence panel shows."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from explorer.emergence.macroscale import Macroscale
from explorer.panels.base.code import Source, call, program
from explorer.panels.emergence.state import DEFAULT_METHOD, EmergenceState

GRAPH = Source("graph")


def program_for(state: EmergenceState, listed: Macroscale | None) -> str:
    """Return a program that repeats the state's search, or else spells out the `listed` groups."""
    own = state.own
    weight = {"weight": own.weight} if own and own.weight != "weight" else {}
    if own:
        lines = [*own.preamble, *[f"graph = {own.code}"] * (own.code != GRAPH)]
    elif state.example == "attachment":
        lines = [f"graph = {call('preferential_attachment', **state.used)}"]
    else:
        lines = [f"graph = {call('example_network', state.example, **state.used)}"]
    if state.largest_piece:
        lines, weight = [*lines, f"graph = {call('largest_piece', GRAPH, **weight)}"], {}
    lines += _listing(listed, weight) if listed else _search(state, weight)
    if state.kind != "stationary":
        lines.append(f"scale = scale.as_kind({state.kind!r})")
    return program([*lines, f"{call('properties', GRAPH, **weight)}, ex.properties(scale)"])


def _search(state: EmergenceState, weight: dict[str, Any]) -> list[str]:
    method, seed = state.search, state.seed
    if state.swept and state.at_best:
        samples = {"min_samples": state.min_samples} if state.min_samples else {}
        return [f"scale = {call('coarse_grain', GRAPH, method=method, **samples, **weight)}"]
    if state.swept:
        sweep = call(f"{method}_sweep", GRAPH, **weight)
        return [f"scale = {sweep}.at({state.epsilon!r}, min_samples={state.min_samples})"]
    if method == DEFAULT_METHOD:
        chosen = "best" if state.at_best else f"at({state.nodes})"
        return [f"scale = {call('hierarchy', GRAPH, seed=seed, **weight)}.{chosen}"]
    lines = [f"scale = {call('coarse_grain', GRAPH, method=method, seed=seed, **weight)}"]
    ladder = call("hierarchy", GRAPH, seed=seed, through=Source("scale"), **weight)
    return lines if state.at_best else [*lines, f"scale = {ladder}.at({state.nodes})"]


def _listing(scale: Macroscale, weight: dict[str, Any]) -> list[str]:
    names, groups = scale.micro.names, [nodes.tolist() for nodes in scale.members.values()]
    if all(map(_is_literal, names)):
        lines = [f"groups = {[[names[node] for node in group] for group in groups]!r}"]
    else:
        lines = [
            f"nodes = {call('macroscale', GRAPH, [], **weight)}.membership().index",
            f"groups = [[nodes[i] for i in group] for group in {groups}]",
        ]
    grouping = call("macroscale", GRAPH, Source("groups"), tags=list(scale.members), **weight)
    return [*lines, f"scale = {grouping}"]


def _is_literal(name: Hashable) -> bool:
    return all(map(_is_literal, name)) if type(name) is tuple else type(name) in (str, int)
