import numpy as np
import pytest

import screen
from screen.config.spec import built_in
from screen.core.many_words import before, recur, slide, streak, word_by_word
from screen.core.turn import Turn
from screen.networks.tagger import Tagger, TaggerSettings
from screen.results.table import Table
from screen.runtime import batch

TALK = (
    "so uh we could we could meet on mon- monday, no, on Tuesday. I I think that that is is fine <sil> mm hmm".split()
)


@pytest.mark.parametrize("window", [1, 3])
@pytest.mark.parametrize("words", [2, 9])
def test_many_words_at_once_equal_those_words_one_by_one(window, words):
    def step(state, values):
        history, total = slide(state[0], values), recur(np.add, state[1], values)
        counts = streak(state[3], values > 30)
        return (history, total, values, counts), (history, total, before(state[2], values), counts)

    random = np.random.default_rng(0)
    state = tuple(random.integers(99, size=(2, width)) for width in (5, window, window, window))
    values = random.integers(99, size=(2 * words, window))
    for at_once, stepped in zip(step(state, values)[1], word_by_word(step, words, state, values)[1], strict=True):
        assert at_once.tolist() == stepped.tolist()


@pytest.mark.parametrize("name", built_in())
def test_every_signal_is_the_same_however_many_words_run_at_once(name, monkeypatch):
    nlp = screen.load(name)
    signals = [signal for signal, kind in nlp.graph.signals.items() if kind.kind not in ("summary", "word")]
    turns = [Turn(TALK[start:stop]) for start, stop in [(0, 99), (3, 20), (5, 6), (0, 0), (8, 24), (1, 19), (2, 20)]]
    traces = []
    for size in (1, 30, 512):
        monkeypatch.setattr(batch, "WORDS", size)
        traces.append(Table(nlp, turns).trace(signals))
    for signal in signals:
        for at_once in traces[1:]:
            np.testing.assert_allclose(at_once[signal], traces[0][signal], atol=1e-3, err_msg=signal)


def test_a_network_with_a_forward_pass_of_its_own_gets_one_word_at_a_time():
    class Plain(Tagger):
        output = "plain"

    class Own(Plain):
        def forward(self, xp, weights, state, inputs):
            return super().forward(xp, weights, state, inputs)

    plain, own = (kind(TaggerSettings(inputs=["shape"])) for kind in (Plain, Own))
    for network in (plain, own):
        network.bind({"shape": screen.Signal("vector")})
    assert (plain.takes_many_words, own.takes_many_words) == (True, False)
