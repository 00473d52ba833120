"""The recurrent state that the correction modules share."""

from screen import register
from screen.networks.encoder import Encoder


@register("repair-context")
class RepairContext(Encoder):
    """The turn so far as a vector, from its words and how alike they are."""

    output = "repair_context"
