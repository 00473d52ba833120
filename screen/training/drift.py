"""How far new probabilities are from the old ones, as a loss that keeps a network as it was (the `train` extra)."""

import jax
import jax.numpy as jnp
import optax
from jax.typing import ArrayLike

_CERTAIN = 0.01  # odds that are longer than this are much alike
_SMOOTH = 0.5  # below this distance the loss is quadratic


def drift(old: ArrayLike, new: ArrayLike) -> jax.Array:
    """For each probability, how far its log-odds have moved.

    Cross-entropy would hardly notice 0.97 becoming 0.85, but words are removed by such thresholds. The loss grows
    linearly, so where a few labels contradict much general speech the majority wins, and is not merely averaged in.
    """
    return jnp.asarray(optax.huber_loss(_log_odds(new), _log_odds(old), delta=_SMOOTH))


def _log_odds(probabilities: ArrayLike) -> jax.Array:
    return jnp.log(probabilities + _CERTAIN) - jnp.log(1 - probabilities + _CERTAIN)
