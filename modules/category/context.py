"""The recurrent state that the category modules share."""

from screen import register
from screen.networks.encoder import Encoder


@register("context")
class Context(Encoder):
    """The turn so far, as a vector. One wide network for all categories is both faster and better than five narrow."""

    output = "context"
