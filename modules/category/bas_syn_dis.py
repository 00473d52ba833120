"""Basic syntactic disambiguation."""

from screen import register
from screen.networks.tagger import Tagger
from screen_modules.inventories import BASIC_SYN


@register("bas-syn-dis")
class BasSynDis(Tagger):
    """Chooses a word's basic syntactic category in context, from the lexicon's candidates."""

    output = "basic_syn"
    labels = BASIC_SYN
