"""From the edges as a file lists them to a NetworkX graph."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse

from explorer.network.convert import columns_sum_to_one
from explorer.network.edge_list import Arcs, direction_of, with_direction
from explorer.network.wording import counted, quoted
from explorer.reading.account import Account, Guess, NeedsChoice
from explorer.reading.cells import objects
from explorer.reading.edges import EdgeList
from explorer.reading.limits import within_limit
from explorer.reading.options import Options
from explorer.reading.weights import choose_weight, read_weights, weight_choices

# Among up to this many names, those that differ only as a slip of typing would are pointed out.
_MOST_COMPARED = 20_000


@contextmanager
def _garbage_collection_paused() -> Iterator[None]:
    """The collector's scans of a growing graph can double the time to build it."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@dataclass(frozen=True, eq=False)
class MergedEdges:
    """A network with every choice settled. It holds none of the file's cells."""

    names: np.ndarray
    attributes: list[dict[str, Any]]  # of the first few nodes: those that were declared
    arcs: Arcs
    account: Account

    @_garbage_collection_paused()
    def graph(self) -> nx.Graph:
        """Build the graph by filling its dicts, which is over twice as fast as `add_edges_from`."""
        account, arcs, names = self.account, self.arcs, self.names
        graph = nx.DiGraph() if account.directed else nx.Graph()
        if account.weight is None and account.repeats != "sum":
            data: list[dict[str, float]] = [{} for _ in range(len(arcs))]
        else:
            data = [{"weight": weight} for weight in arcs.weights.tolist()]
        outgoing = objects({} for _ in names)
        incoming = objects({} for _ in names) if account.directed else outgoing
        for rows, nodes, others in (
            (incoming, arcs.targets, arcs.sources),
            (outgoing, arcs.sources, arcs.targets),
        ):
            for row, other, values in zip(rows[nodes], names[others], data, strict=True):
                row[other] = values
        graph._adj.update(zip(names, outgoing, strict=True))
        if account.directed:
            graph._pred.update(zip(names, incoming, strict=True))
        graph._node.update((name, {}) for name in names)
        graph._node.update(zip(names, map(dict, self.attributes), strict=False))
        return graph


def merge_edges(edges: EdgeList, options: Options) -> MergedEdges:
    """Settle weights, direction and repeats."""
    guesses = list(edges.guesses)
    names, ends = _number_nodes(edges, guesses)
    column = choose_weight(edges, options, guesses)
    weights = np.ones(len(ends)) if column is None else read_weights(edges, column, options)
    repeats = options.repeats or ("once" if column is None else "sum")
    if options.reverse:
        ends = ends[:, ::-1]

    arcs = Arcs.merged(ends, weights, repeats)
    each = edges.directed
    # directed=True leaves a file's own mixed directions as they are.
    if options.directed is not None and not (options.directed and np.any(each)):
        each = options.directed
    if each is None:
        each = _infer_direction(edges, arcs, ends, options, guesses)
    directed = bool(np.any(each))
    if directed and not np.all(each):
        two_way = counted(int(np.logical_not(each).sum()), "undirected edge")
        guesses.append(Guess(f"Directions are mixed: {two_way} became an arc each way."))
    elif not directed and not edges.is_matrix and len(arcs.mutual) and arcs.symmetric:
        guesses.append(Guess("Every edge is listed both ways, and the two count as one."))
    arcs, merged = with_direction(arcs, ends, weights, repeats, each)
    if not np.isfinite(arcs.weights).all():
        raise NeedsChoice("repeated weights add up to infinity", "repeats", ("max", "once"))

    choices = tuple(dict.fromkeys([*weight_choices(edges.columns), *filter(None, [column])]))
    account = Account(
        len(names), len(arcs), directed, column, choices, repeats, merged, tuple(guesses)
    )
    return MergedEdges(names, list(edges.nodes.values()), arcs, account)


def _number_nodes(edges: EdgeList, guesses: list[Guess]) -> tuple[np.ndarray, np.ndarray]:
    """Return the names in order of appearance, and the (m, 2) numbers of the edges' ends."""
    declared = len(edges.nodes)
    mentions = np.empty(declared + 2 * len(edges.sources), object)
    mentions[:declared] = objects(edges.nodes)
    mentions[declared::2], mentions[declared + 1 :: 2] = edges.sources, edges.targets
    numbers, names = pd.factorize(mentions)
    if (numbers < 0).any():
        raise ValueError("a node's id is NaN, which cannot name a node")
    if within_limit(len(names), "nodes") == 0:
        raise ValueError("the file is empty: it has no nodes and no edges")
    ends = numbers[declared:].reshape(-1, 2).astype(np.int64, copy=False)
    texts = list(map(str, names[declared:]))
    trimmed = list(map(str.strip, texts))
    if not all(trimmed):
        index, side = np.argwhere(ends == declared + trimmed.index(""))[0]
        raise ValueError(f"{edges.place(index)}: the {('source', 'target')[side]} is missing")
    if trimmed != texts or "\n" in "".join(texts):
        odd = next(text for text in texts if text != text.strip() or "\n" in text)
        guesses.append(Guess(f"Names keep their spaces and line breaks, as in {quoted(odd)}."))
    spellings: dict[str, str] = {}
    for text in texts if len(texts) <= _MOST_COMPARED else ():
        other = spellings.setdefault(normalize("NFKC", text).casefold().strip(" ."), text)
        if other != text:
            guesses.append(Guess(f"{quoted(other)} and {quoted(text)} are different nodes."))
            break
    return names, ends


def _infer_direction(
    edges: EdgeList, arcs: Arcs, ends: np.ndarray, options: Options, guesses: list[Guess]
) -> bool:
    if edges.is_matrix:
        size = int(ends.max(initial=0)) + 1
        matrix = sparse.csr_array((arcs.weights, (arcs.sources, arcs.targets)), (size, size))
        if not options.reverse and columns_sum_to_one(matrix):
            text = "The columns sum to 1 and the rows do not, but rows are taken as sources."
            guesses.append(Guess(text, "reverse", True))
        return not arcs.symmetric
    directed, reason = direction_of(arcs)
    if edges.unknown_direction:
        raise NeedsChoice(edges.unknown_direction, "directed", (bool(directed), not directed))
    if directed is None:
        pair = arcs.sources[arcs.mutual[0]]
        first, second = sorted(int((ends == way).all(1).argmax()) for way in (pair, pair[::-1]))
        problem = f"{edges.place(second)} reverses {edges.place(first)}, but {reason}"
        raise NeedsChoice(f"{problem}, so the direction is unclear", "directed", (False, True))
    text = f"The list is taken as {'' if directed else 'un'}directed, since {reason}."
    guesses.append(Guess(text, "directed", not directed))
    return directed
