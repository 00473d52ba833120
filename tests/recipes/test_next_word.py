import numpy as np
import pytest

import screen
from screen import Signal
from screen.core.packing import pack
from screen_modules.speech.next_word_wide import LargeSettings, NextWordLarge
from screen_recipes.corpora.prose import sentences


def test_prose_is_cut_into_sentences_of_bare_words():
    text = 'Chapter 1\n\n"Is Mr. Gray well-off?" she asked; he _didn’t_\nknow. Nobody did.'
    assert [" ".join(example.words) for example in sentences(text)] == [
        "Chapter 1",
        "Is Mr Gray well off she asked",
        "he didn't know",
        "Nobody did",
    ]


def test_the_trained_network_is_the_one_that_runs(monkeypatch):
    torch = pytest.importorskip("torch")
    from screen_recipes.distillation import next_word

    monkeypatch.setattr(next_word, "DROPOUT", 0)
    monkeypatch.setattr(next_word, "GRAIN", 4096)
    torch.manual_seed(0)
    model, words = next_word.Predictor(torch.randn(80, 6), 4, 5), torch.tensor([[7], [70], [3]])
    module = NextWordLarge(LargeSettings(hidden=5, embedding=4))
    module.bind({"word_rank": Signal("label", tuple(map(str, range(80))))})
    module.load(model.weights())
    state = module.start()
    for word in words.numpy():
        state, _ = module.step(state, word[None])
    _, (fit,) = module.step(state, np.array([[9]]))

    _, last = model(words, torch.tensor([2]), torch.zeros(1, 5))
    expected = (model.output(last) * model.vectors(torch.tensor([9]))).sum().item()
    assert np.allclose(state[0], last, atol=0.01) and fit.item() == pytest.approx(expected, abs=0.01)


def test_a_vocabulary_that_is_saved_over_another_loads(write):
    path = write("mine.yaml", "extends: en-fast")
    graph = screen.load(path).graph
    words = list(graph.nodes["vocabulary"].module.ranks)
    graph.save({"vocabulary": {"words": pack([*words[:2], *reversed(words[2:])])}})
    assert screen.load(path).graph.nodes["vocabulary"].module.ranks[words[-1]] == 2
