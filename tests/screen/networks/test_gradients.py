"""Both learning rules against finite differences, and a step against one worked by hand."""

import jax
import numpy as np
import pytest

from screen.config.spec import Stage
from screen.config.wiring import Node
from screen.core.signals import Signal
from screen.networks.layers import sigmoid
from screen.networks.tagger import Tagger, TaggerSettings
from screen.training import adam, backprop
from screen.training.minibatches import Minibatches

random = np.random.default_rng(0)


class Small(Tagger):
    output = "label"
    labels = ("a", "b", "c")


def small(network):
    tagger = Small(TaggerSettings(inputs=["word", "measure"], network=network, hidden=4, embedding=3, window=2))
    tagger.bind({"word": Signal("label", tuple(range(70))), "measure": Signal("vector", width=2)})
    return tagger, {
        name: random.uniform(0.1, 0.9, shape) - 0.5 * (name[0] != "v") for name, shape in tagger.shapes.items()
    }


def slope(error, array, index, step=1e-5):
    array[index] += step
    above = error()
    array[index] -= 2 * step
    below = error()
    array[index] += step
    return (above - below) / (2 * step)


@pytest.mark.parametrize("network", ["elman", "feedforward"])
def test_the_papers_rule_descends_the_squared_error(network):
    tagger, weights = small(network)
    state, inputs, targets = (
        (random.random((2, 4)),),
        [np.array([[5], [9]]), random.random((2, 2))],
        np.array([[-1, 2], [0, 1]]),
    )

    def error():  # equation 1
        wanted, known = backprop.desired(tagger, targets)
        return 0.5 * (known * (wanted - sigmoid(np, tagger.forward(np, weights, state, inputs)[1][1])) ** 2).sum()

    _, deltas, input_error, _ = backprop.changes(tagger, weights, state, inputs, targets)
    for name, delta in deltas.items():
        for index in np.ndindex(delta.shape):
            assert delta[index] == pytest.approx(-slope(error, weights[name], index), abs=1e-7)
    for unit in range(3):  # equation 5
        assert input_error[1, unit] == pytest.approx(-slope(error, weights["vectors.word"], (9, unit)), abs=1e-7)


def test_word_vectors_stay_between_0_and_1():
    tagger, weights = small("elman")
    inputs = {"word": np.full((40, 1), 5), "measure": np.zeros((40, 2))}
    batches = Minibatches.of(inputs, {"n": np.zeros((40, 2), int)}, np.zeros(40, bool), 1, 0)
    node = Node("n", tagger, "", ["word", "measure"], ["label"])
    vectors = backprop.learn([node], {"n": weights}, [batches], Stage(nodes=[], rate=200, rows=1))["n"]["vectors.word"]
    assert {0.0, 1.0} & set(vectors[5]) and vectors.min() >= 0 and vectors.max() <= 1
    assert (vectors[6] == weights["vectors.word"][6]).all()


def test_gradients_through_time():
    tagger, weights = small("gated")
    nodes = [Node("n", tagger, "", ["word", "measure"], ["label", "scores"])]
    inputs = {"word": random.integers(70, size=(6, 1)), "measure": random.random((6, 2))}
    batch = Minibatches.of(inputs, {"n": random.integers(-1, 3, (6, 2))}, np.arange(6) == 4, 1, 0)[:3]
    with jax.enable_x64():
        states = {"n": tuple(array.astype(float) for array in tagger.start())}
        loss = jax.jit(lambda weights: adam.loss(nodes, {"n": weights}, states, *batch)[0])
        gradient = jax.grad(loss)(weights)
        for index in [(0, 0), (4, 5), (8, 1)]:
            expected = slope(lambda: float(loss(weights)), weights["hidden"], index)
            assert gradient["hidden"][index] == pytest.approx(expected, abs=1e-7)


def test_an_elman_step_worked_by_hand():
    tagger = Small(TaggerSettings(inputs=["x"], network="elman", hidden=1))
    tagger.bind({"x": Signal("vector")})
    arrays = {"hidden": [[2], [-1]], "hidden.bias": [[0.5]], "output": [[1, 3, 0]], "output.bias": [[0, 0, 1]]}
    tagger.load({name: np.array(array) for name, array in arrays.items()})
    (hidden,), (label, _) = tagger.step((np.array([[0.5]]),), np.array([[0.5]]))
    assert (hidden.item(), label.item()) == (pytest.approx(1 / (1 + np.exp(-1))), 1)
