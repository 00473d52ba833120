import numpy as np
import pytest

from screen import Learned, Reviser, Signal, Step, Summary, Verdict, register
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


class ChangesInput(Counter):
    def step(self, state, gap):
        gap += 1
        return state, state


class OneState(Counter):
    def step(self, state, gap):
        return (state[0][:1],), (gap,)


class TwoOutputs(Counter):
    def step(self, state, gap):
        return state, (gap, gap)


class NoIndex(Counter):
    writes = {"count": Signal("label", ("a", "b"))}

    def step(self, state, gap):
        return state, (np.full(gap.shape, 2),)


class Length(Summary):
    writes = {"length": Signal("summary", ("short", "long"))}

    def summarise(self, utterances):
        return ["long" if size > 3 else "short" for size in utterances.stops - utterances.starts]


class OneValue(Length):
    def summarise(self, utterances):
        return ["short"]


class Undeclared(Length):
    def summarise(self, utterances):
        return ["medium"] * len(utterances.starts)


class Tires(Length):
    batches = 0

    def summarise(self, utterances):
        self.batches += len(utterances.table.turns) > 1
        return ["short" if self.batches < 2 else "long"] * len(utterances.starts)


class Scaled(Counter, Learned):
    def __init__(self, settings):
        super().__init__(settings)
        self.load({"scale": np.array(4, np.float32)})

    def step(self, state, gap):
        return state, (gap * self.weights["scale"],)


class HalvesOnLoad(Scaled):
    def load(self, weights):
        self.weights = {"scale": weights["scale"] / 2}


class NeedsPickle(Scaled):
    def load(self, weights):
        self.weights = {**weights, "names": np.array([{"a"}])}


class Spares(Reviser):
    def revise(self, stretch, doubt):
        return {i: Verdict(None) for i in stretch.own if stretch.forms[i].norm == "we"}


class Outside(Spares):
    def revise(self, stretch, doubt):
        return {len(stretch.forms): Verdict("cue")}


class Overwrites(Spares):
    def revise(self, stretch, doubt):
        stretch.verdicts[0] = Verdict("cue")
        return {}


def test_a_reviser_is_fed_alone():
    register("test-spares")(Spares)
    assert feed("correction", "uh we we meet") == ["filler", "reparandum", None, None]
    assert feed("test-spares", "uh we we meet") == ["filler", None, None, None]


@pytest.mark.parametrize("module", [Counter, Length, Scaled, Spares])
def test_sound_modules_pass(module):
    register("test-sound")(module)
    check_module("test-sound")


@pytest.mark.parametrize(
    ("module", "fault"),
    [
        (InPlace, "in place"),
        (ChangesInput, "in place"),
        (MixesRows, "batch differs"),
        (Remembers, "revoking"),
        (Tires, "between calls"),
        (OneState, "a row for each"),
        (TwoOutputs, "declares 1 outputs"),
        (WrongShape, "shape"),
        (NoIndex, "indices of its labels"),
        (OneValue, "one value for each"),
        (Undeclared, "does not declare"),
        (Outside, "places in its stretch"),
        (Overwrites, "stretch in place"),
        (HalvesOnLoad, "saving and loading"),
        (NeedsPickle, "not plain arrays"),
    ],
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
