"""Abstract semantic categorisation."""

from screen import register
from screen.networks.tagger import Tagger
from screen_modules.inventories import ABSTRACT_SEM


@register("abs-sem-cat")
class AbsSemCat(Tagger):
    """The case role of the phrase that a word is in."""

    output = "abstract_sem"
    labels = ABSTRACT_SEM
