import numpy as np
import pytest

from screen import Signal, Step, register
from screen.testing import check_module, feed


class Counter(Step):
    reads = {"gap": "vector"}
    writes = {"count": Signal("vector")}

    def start(self):
        return (np.zeros((1, 1), np.float32),)

    def step(self, state, gap):
        return (state[0] + 1,), (state[0] + 1,)


class InPlace(Counter):
    def step(self, state, gap):
        state[0][:] += 1
        return state, state


class MixesRows(Counter):
    def step(self, state, gap):
        return state, (state[0] + len(gap),)


class Remembers(Counter):
    seen = 0

    def step(self, state, gap):
        self.seen += 1
        return state, (state[0] + self.seen,)


class WrongShape(Counter):
    def step(self, state, gap):
        return state, (gap[:, 0],)


@pytest.mark.parametrize(
    ("module", "fault"),
    [(InPlace, "in place"), (MixesRows, "batch differs"), (Remembers, "revoking"), (WrongShape, "shape")],
)
def test_the_contract_checks_find_faults(module, fault):
    register("test-faulty")(module)
    with pytest.raises(AssertionError, match=fault):
        check_module("test-faulty")


def test_a_module_that_never_forgets_is_still_right_on_a_long_turn():
    register("test-counter")(Counter)
    check_module("test-counter")
    assert feed("test-counter", ["word"] * 1500) == list(range(1, 1501))


def test_feeding_given_inputs():
    assert feed("bas-syn-eq", "a b c", "en-classic", basic_syn=["N", "V", "N"])[2] == [True, False]
