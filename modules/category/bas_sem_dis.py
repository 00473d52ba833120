"""Basic semantic disambiguation."""

from screen import register
from screen.networks.tagger import Tagger
from screen_modules.inventories import BASIC_SEM


@register("bas-sem-dis")
class BasSemDis(Tagger):
    """Chooses a word's basic semantic category in context, from the lexicon's candidates."""

    output = "basic_sem"
    labels = BASIC_SEM
