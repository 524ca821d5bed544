import math

import numpy as np
import pytest

from explorer.network.arguments import generator, one_of, real_number, whole_number


@pytest.mark.parametrize("value", [0, 6, 2.0, True, "3", None])
def test_a_whole_number_outside_its_range_is_named(value):
    with pytest.raises(
        ValueError, match=f"steps must be a whole number from 1 to 5, not {value!r}"
    ):
        whole_number("steps", value, 1, 5)


@pytest.mark.parametrize("value", [-0.1, 1.1, math.nan, math.inf, "0.5", None, 10**400])
def test_a_real_number_outside_its_range_is_named(value):
    with pytest.raises(ValueError, match=f"p must be a number from 0 to 1, not {value!r}"):
        real_number("p", value, 0, 1)


def test_numpy_scalars_become_plain_numbers():
    assert repr((whole_number("n", np.int8(3)), real_number("p", np.float32(0.5)))) == "(3, 0.5)"


def test_a_wrong_choice_lists_the_right_ones():
    with pytest.raises(ValueError, match=r"model must be one of 'a', 'b', not \['a'\]"):
        one_of("model", ["a"], {"a": 1, "b": 2})


def test_seeds():
    rng = np.random.default_rng(1)
    assert generator(rng) is rng
    assert generator(1).random() == rng.random()
    with pytest.raises(ValueError, match="seed must be a whole number of at least 0, not -1"):
        generator(-1)
