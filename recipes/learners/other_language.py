"""The odds of words in other languages, from wordfreq's lists (the `teacher` extra)."""

import numpy as np

from screen.core.errors import needs_extra
from screen.core.signals import Weights
from screen.registry import learner
from screen.training.job import TrainingJob
from screen_modules.correction.other_language import STEPS, key_of

_LATIN_SCRIPT = "ca cs da de en es fi fil fr hu id is it lt lv nb nl pl pt ro sh sk sl sv tr vi".split()
_WORDS, _OWN_WORDS = 5000, 12_000  # the commonest of each language
_RAREST = 2.0  # on the Zipf scale, a word in ten million


@learner("other-language")
def other_language(job: TrainingJob) -> Weights:
    return odds(job.node.module.settings.language)


def odds(own: str) -> Weights:
    with needs_extra("teacher"):
        import wordfreq
    languages = [own, *(code for code in _LATIN_SCRIPT if code != own)]
    lists = (wordfreq.top_n_list(code, _OWN_WORDS if code == own else _WORDS, "small") for code in languages)
    words = sorted({word for words in lists for word in words if word[0].isalpha()})
    words += [word.replace("ss", "ß") for word in words if "ss" in word]  # which the lists fold away
    zipf = np.array([[wordfreq.zipf_frequency(word, code, "small", _RAREST) for word in words] for code in languages])
    hashed, rows = np.unique(np.array(list(map(key_of, words)), np.uint32), return_index=True)
    return {"keys": hashed, "odds": ((zipf[1:] - zipf[0]).T[rows] * STEPS).round().astype(np.int8)}
