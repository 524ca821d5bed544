from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from scipy import stats

from explorer.network.streams import STREAMS, distinct, stream_of, substream, uniform


def test_the_numbers_are_those_of_splitmix64():
    published = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [substream(0, position) % 2**64 for position in range(3)] == published


def test_neighbouring_streams_are_uniform_and_unrelated():
    numbers = np.array([[uniform(stream, place) for place in range(2)] for stream in range(20_000)])
    assert stats.kstest(numbers.ravel(), "uniform").pvalue > 0.001
    assert stats.pearsonr(numbers[:-1, 0], numbers[1:, 0]).pvalue > 0.001
    assert stats.pearsonr(*numbers.T).pvalue > 0.001


@pytest.mark.parametrize(("population", "count"), [(5, 2), (4, 4)])
def test_every_ordered_sample_is_equally_likely(population, count):
    seen = Counter(tuple(distinct(stream, population, count)) for stream in range(5000))
    assert set(seen) == set(permutations(range(population), count))
    assert stats.chisquare(list(seen.values())).pvalue > 0.001


def test_every_kind_of_seed_gives_a_stream():
    assert stream_of(7) == stream_of(np.int8(7)) == 7
    assert stream_of(10**40) == stream_of(10**40) < STREAMS
    assert stream_of(np.random.default_rng(1)) == stream_of(np.random.default_rng(1))
    assert stream_of(None) != stream_of(None)
