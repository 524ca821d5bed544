"""From edges as listed to a graph: the rules of direction and of repeats."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import EllipsisType
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd

from explorer.network.wording import counted, quoted
from explorer.reading.account import Account, NeedsChoice
from explorer.reading.limits import within_limit
from explorer.reading.listing import Listing, objects
from explorer.reading.weights import choose_weight, read_weights, weight_choices


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Pause garbage collection, whose scans of a growing graph can double the time to build it."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@dataclass(frozen=True)
class Merged:
    """A network with every choice settled. It holds none of the file's cells."""

    names: np.ndarray
    attributes: list[dict[str, Any]]  # of the first few nodes: those that were declared
    arcs: pd.Series  # weights, indexed by source × nodes + target
    account: Account

    @_collector_paused()
    def graph(self) -> nx.Graph:
        """Build the NetworkX graph."""
        names, account = self.names, self.account
        graph = nx.DiGraph() if account.directed else nx.Graph()
        # Plain text, because NetworkX's writers refuse any other kind of graph attribute.
        graph.graph["account"] = " ".join([str(account), *account.guesses])
        graph.add_nodes_from(zip(names, self.attributes, strict=False))
        graph.add_nodes_from(names[len(self.attributes) :])
        ends = [names[end].tolist() for end in np.divmod(self.arcs.index.to_numpy(), len(names))]
        if account.weight is None and account.repeats != "sum":
            graph.add_edges_from(zip(*ends, strict=True))
        else:
            data = ({"weight": weight} for weight in self.arcs.tolist())
            graph.add_edges_from(zip(*ends, data, strict=True))
        return graph


def merge_edges(
    listing: Listing,
    directed: bool | None,
    weight: str | EllipsisType | None,
    repeats: str | None,
    decimal: str | None,
) -> Merged:
    """Settle weights, direction and repeats."""
    names, ends = _number_nodes(listing)
    size, listed = len(names), len(ends)
    column = choose_weight(listing, weight)
    weights = np.ones(listed) if column is None else read_weights(listing, column, decimal)
    repeats = repeats or ("once" if column is None else "sum")

    arcs = _merge(ends, weights, size, repeats)
    own, reverse = _both_ways(arcs, size)
    mirrored = len(own) > 0 and bool(np.isclose(own, reverse, rtol=1e-9, atol=0).all())
    if directed is None:
        directed = _direction(listing, names, ends, own, reverse, mirrored)

    if directed and isinstance(listing.directed, np.ndarray) and listing.directed.any():
        two_way = ~listing.directed & (ends[:, 0] != ends[:, 1])
        if two_way.any():
            each = counted(int(two_way.sum()), "undirected edge")
            listing.guesses.append(f"Directions are mixed: {each} became an arc each way.")
            ends = np.concatenate([ends, ends[two_way, ::-1]])
            arcs = _merge(ends, np.concatenate([weights, weights[two_way]]), size, repeats)
            listed = len(ends)
    elif not directed and mirrored:
        # The second half only restates the first, so it adds no weight and is no repeat.
        arcs = arcs[arcs.index // size <= arcs.index % size]
        listed = int((ends[:, 0] <= ends[:, 1]).sum())
        if not listing.is_matrix:
            listing.guesses.append("Every edge is listed both ways, and the two count as one.")
    elif not directed and not np.isnan(reverse).all():
        arcs = _merge(np.sort(ends), weights, size, repeats)
    if not np.isfinite(arcs).all():
        raise NeedsChoice("repeated weights add up to infinity", "repeats", ("max", "once"))

    choices, merged, guesses = weight_choices(listing), listed - len(arcs), tuple(listing.guesses)
    account = Account(size, len(arcs), directed, column, choices, repeats, merged, guesses)
    return Merged(names, list(listing.nodes.values()), arcs, account)


def _number_nodes(listing: Listing) -> tuple[np.ndarray, np.ndarray]:
    """Return the names in order of appearance, and the (m, 2) numbers of the edges' ends."""
    declared = len(listing.nodes)
    mentions = np.column_stack([listing.sources, listing.targets]).ravel()
    numbers, names = pd.factorize(np.concatenate([objects(listing.nodes), mentions]))
    if (numbers < 0).any():
        raise ValueError("a node's id is NaN, which cannot name a node")
    if within_limit(len(names), "nodes") == 0:
        raise ValueError("the file is empty: it has no nodes and no edges")
    ends = numbers[declared:].reshape(-1, 2)
    odd = [
        number
        for number, name in enumerate(names[declared:], declared)
        if isinstance(name, str) and (not name or name != name.strip() or "\n" in name)
    ]
    for number in (number for number in odd if not names[number].strip()):
        index, side = np.argwhere(ends == number)[0]
        raise ValueError(f"{listing.place(index)}: the {('source', 'target')[side]} is missing")
    if odd:
        example = quoted(names[odd[0]])
        listing.guesses.append(f"Names keep their spaces and line breaks, as in {example}.")
    return names, ends


def _merge(ends: np.ndarray, weights: np.ndarray, size: int, repeats: str) -> pd.Series:
    """Return one weight for each ordered pair, indexed by source × size + target."""
    groups = pd.Series(weights).groupby(ends[:, 0] * size + ends[:, 1])
    return groups.agg("first" if repeats == "once" else repeats)


def _both_ways(arcs: pd.Series, size: int) -> tuple[pd.Series, np.ndarray]:
    """Return the arcs that are not loops, and the weight of each one's reverse, or NaN."""
    sources, targets = np.divmod(arcs.index.to_numpy(), size)
    proper = sources != targets
    return arcs[proper], arcs.reindex((targets * size + sources)[proper]).to_numpy()


def _direction(
    listing: Listing,
    names: np.ndarray,
    ends: np.ndarray,
    own: pd.Series,
    reverse: np.ndarray,
    mirrored: bool,
) -> bool:
    """Return what the file says of direction or, where it is silent, what its edges show."""
    if listing.directed is not None:
        return bool(np.any(listing.directed))
    if listing.is_matrix or listing.symmetry_decides:
        return len(own) > 0 and not mirrored
    returned = ~np.isnan(reverse)
    both = int(returned.sum()) // 2
    pairs = len(own) - both
    if both == 0 or mirrored:
        directed, reason = False, f"{'every' if mirrored else 'no'} pair appears both ways"
    elif not np.isclose(own[returned], reverse[returned], rtol=1e-9, atol=0).all():
        directed, reason = True, "a pair has a different weight each way"
    elif 20 * both >= pairs:
        directed, reason = True, f"{both:,} of its {pairs:,} pairs appear both ways"
    else:
        pair = divmod(own.index[returned][0], len(names))
        first, second = sorted(int((ends == way).all(1).argmax()) for way in (pair, pair[::-1]))
        raise NeedsChoice(
            f"{listing.place(second)} reverses {listing.place(first)}, but only {both:,} of "
            f"{pairs:,} pairs appear both ways, so the direction is ambiguous",
            "directed",
            (False, True),
        )
    kind = "directed" if directed else "undirected"
    listing.guesses.append(f"The list is taken as {kind}, since {reason}.")
    return directed
