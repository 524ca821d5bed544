import io

import pytest

from explorer import NeedsChoice, read_with_account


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


@pytest.fixture(scope="session")
def likeliest(read):
    """Read a file, giving each question its first answer. Return the graph and the answers."""

    def likeliest(content, **options):
        answers = {}
        while True:
            try:
                return read(content, **options, **answers)[0], answers
            except NeedsChoice as question:
                assert question.option not in answers
                answers[question.option] = question.choices[0]

    return likeliest
