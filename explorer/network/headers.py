"""What the header of a table of edges says: which columns are the ends, weight and direction."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple


def _pairs(text: str) -> list[tuple[str, ...]]:
    return [tuple(pair.split("/")) for pair in text.split()]


# These are hardly ever the names of nodes, so a row that has them is a header.
_SURE = _pairs("source/target from/to src/dst source/destination origin/destination")
_DIRECTED = _pairs(
    "origin/destination origin/dest sender/recipient sender/receiver resource/consumer "
    "prey/predator regulator/target tf/target pre/post presynaptic/postsynaptic citing/cited "
    "parent/child follower/followee caller/callee exporter/importer"
)
_OTHER = _pairs("src/dest src/tgt src/trg ego/alter bait/prey subject/object head/tail start/end")
# These follow a word, as in "node1, node2", and count only if it is like `_NUMBERED_WORD`.
_NUMBERED = _pairs("1/2 a/b u/v i/j")
_NUMBERED_WORD = "[a-z]{3,}[ _.]?[1aA]|[A-Z][a-z]{2,}[ _.][1A]|[ui]"
_NODE = re.compile(
    r"\b(node|vertex|id|name|item|protein|gene|interactor|person|friend|user|actor|author"
    r"|character|source|target|city|country|species)s?\b"
)
_TIME = re.compile(r"^(t|ts|start|end)$|\b((date)?time(stamp)?|date|year|month|week|day|onset)\b")
_ID = re.compile(r"^(edge|row|unnamed \d+)$|\b(u?ids?|pmid|key|index)\b")
# Names of weights, surest first.
_WEIGHTS = (
    "(edge |link )?weights?",
    "combined score",
    "values?",
    r".*\bweights?\b.*|w|wt|gewicht|poids|peso",
    "scores?|strength|counts?|freq|frequency",
    "amount|capacity|confidence|flow|intensity|volume|(?!p |q |e ).* (value|score|strength|count)",
)
_TRUTHS = {"true": True, "false": False, "1": True, "0": False}
# The columns that state each edge's direction, as Gephi, Cytoscape and OmniPath write them.
_DIRECTIONS = {
    "type": {"directed": True, "undirected": False, "mutual": False},
    "directed": _TRUTHS,
    "is directed": _TRUTHS,
}


class NamedEnds(NamedTuple):
    """Two columns that a header names as the ends of edges."""

    source: int
    target: int
    #: Whether the words imply a direction, as "sender" and "recipient" do.
    directed: bool
    #: Whether the names are no more than the pair: "node1", but not "node1 id".
    bare: bool
    #: Whether the words could not be the names of nodes.
    sure: bool


def words(name: object) -> str:
    """Return the words of a column's name: "FromNodeId" gives "from node id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)", " ", str(name))
    return " ".join(re.findall(r"[^\W_]+", spaced)).lower()


def is_node_word(name: object) -> bool:
    """Whether a name says what a node is, as "gene" and "user id" do."""
    return bool(_NODE.search(words(name)))


def is_id_or_time(name: object) -> bool:
    """Whether a column's name is that of an id or a time."""
    return bool(_ID.search(words(name)) or _TIME.search(words(name)))


def weight_rank(name: object) -> int | None:
    """Return how surely a name is that of a weight (0 is surest), or None if it is not."""
    text = words(name)
    ranks = (rank for rank, names in enumerate(_WEIGHTS) if re.fullmatch(names, text))
    return None if is_id_or_time(name) else next(ranks, None)


def is_surely_weight(name: object) -> bool:
    """Whether a name, such as "weight" or "value", leaves no doubt that it is a weight's."""
    return weight_rank(name) in (0, 1, 2)


def direction_words(name: object) -> dict[str, bool]:
    """For a column that states directions, return whether each of its words means directed."""
    return _DIRECTIONS.get(words(name), {})


def named_weights(names: Iterable[str]) -> list[str]:
    """Return the names that are most surely those of weights."""
    ranks = {name: rank for name in names if (rank := weight_rank(name)) is not None}
    return [name for name, rank in ranks.items() if rank == min(ranks.values())]


def named_ends(header: Sequence[object]) -> list[NamedEnds]:
    """Return each pair of columns that a header names as ends, from the left.

    >>> [pair[:3] for pair in named_ends(["time", "recipient", "sender"])]
    [(2, 1, True)]
    """
    names = [words(cell) for cell in header[:100]]
    found = {}
    for column, name in enumerate(names):
        parts = name.split()
        for pair in (pair for pair in _SURE + _DIRECTED + _OTHER + _NUMBERED if pair[0] in parts):
            partner = " ".join(pair[1] if word == pair[0] else word for word in parts)
            rest = [word for word in parts if word != pair[0]]
            if partner not in names or _TIME.search(" ".join(rest)):
                continue
            # "hero1, hero2" is a header, but "BRCA1, BRCA2" and "a, b" are edges.
            plain = re.fullmatch(_NUMBERED_WORD, str(header[column]).strip())
            if pair not in _NUMBERED or plain or is_node_word(name):
                bare = len(rest) <= (pair in _NUMBERED)
                ends = column, names.index(partner)
                found[ends] = NamedEnds(*ends, pair in _DIRECTED, bare, pair in _SURE)
    pairs = sorted(found.values(), key=lambda pair: min(pair[:2]))
    # Beside another pair, these describe the edge or its ends.
    described = r"start|(type|class|group|role|lat|lon|lng|score|value) [1a]"
    return [pair for pair in pairs if not re.fullmatch(described, names[pair.source])] or pairs


def clear_ends(pairs: Sequence[NamedEnds]) -> NamedEnds | None:
    """Return the one pair that a header names, if there is one. A bare pair outranks the rest."""
    best = [pair for pair in pairs if pair.bare] or pairs
    return best[0] if len(best) == 1 else None
