"""The figures of docs/frames.md.

python benchmarks/frames.py CORPORA [--split dev] [--errors]
"""

import argparse
import random
from collections import Counter
from itertools import groupby
from pathlib import Path
from time import process_time

import screen
from screen import Turn
from screen.training.data import read_corpus
from screen_recipes.corpora import sgd
from screen_recipes.corpora.disflqa import norms

TIME_SLOTS = ("date", "time", "timeofday")
SMALL = {
    "en": "at on in for from to by until till after before between and of about around during the a an",
    "de": "am um an im in für von vom bis zum zur ab nach vor zwischen und gegen auf der die das den dem des",
}
FILLERS = {"en": ("uh", "um"), "de": ("äh", "ähm")}


def slots(analysis):
    return [slot for utterance in analysis.utterances for slot in utterance.frame]


def show(*fault):
    if arguments.errors:
        print("   ", *fault)


def values(nlp):
    """A value is right if a slot of its turn has it. The corpus writes midnight as 24:00, and we as 00:00."""
    cases, found = list(sgd.dated(arguments.corpora, arguments.split)), Counter()
    analyses = nlp.pipe(Turn(turn, now=sgd.TODAY) for turn, _, _ in cases)
    for (turn, said, value), analysis in zip(cases, analyses, strict=True):
        given = [(slot.text, part) for slot in slots(analysis) if slot.value for part in slot.value.split("T")]
        verdict = "none"
        if value.replace("24:", "00:") in (part for _, part in given):
            verdict = "right"
        elif any(said in text and len(part) == len(value) for text, part in given):
            verdict = "wrong"
        found[verdict] += 1
        if verdict != "right":
            show(verdict, value, repr(said), given, turn)
    print(f"SGD, {len(cases):,} dates and times:", ", ".join(f"{n / len(cases):.1%} {k}" for k, n in found.items()))


def spans(words, is_time, small):
    """Slots that touch, or have only small words between them, are one span. Small words at its ends do not count."""
    found, runs = set(), groupby(range(len(words)), lambda i: is_time[i] or words[i] in small)
    for _, run in runs:
        if inside := [i for i in run if is_time[i] and words[i] not in small]:
            found.add((inside[0], inside[-1]))
    return found


def time_words(analysis):
    """For each word, whether it is in a time slot."""
    words, flags, at = [word.norm for word in analysis.words], [False] * len(analysis.words), 0
    for slot in slots(analysis):
        for norm in norms(slot.text):
            if norm in words[at:]:
                at = words.index(norm, at) + 1
                flags[at - 1] = slot.role.startswith("time")
    return flags


def exact_spans(nlp, examples, language):
    small, counts = SMALL[language].split(), Counter()
    for example, analysis in zip(examples, nlp.pipe(example.words for example in examples), strict=True):
        words = [word.norm for word in analysis.words]
        gold = spans(words, [slot in TIME_SLOTS for slot in example.labels["slot"]], small)
        given = spans(words, time_words(analysis), small)
        counts.update(gold=len(gold), given=len(given), both=len(gold & given))
        if gold != given:
            show(*([" ".join(words[a : b + 1]) for a, b in each] for each in (gold, given)), " ".join(words))
    precision, recall = counts["both"] / counts["given"], counts["both"] / counts["gold"]
    f1 = 2 * precision * recall / (precision + recall)
    print(f"MASSIVE {language}, {counts['gold']} spans: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")


def steadiness(nlp, examples, language):
    """One filler goes into each command, at a random place."""
    rng, fluent = random.Random(0), [example.words for example in examples]
    places = [rng.randrange(len(words)) for words in fluent]
    hesitant = [
        [*words[:i], rng.choice(FILLERS[language]), *words[i:]] for words, i in zip(fluent, places, strict=True)
    ]
    changed = cleaned_alike = 0
    for one, other in zip(nlp.pipe(fluent), nlp.pipe(hesitant), strict=True):
        frames = [[utterance.frame for utterance in analysis.utterances] for analysis in (one, other)]
        if frames[0] != frames[1]:
            changed, cleaned_alike = changed + 1, cleaned_alike + (one.text == other.text)
            show("FILLER", " ".join(other.turn.words), one.utterances, other.utterances)
    shares = f"{changed / len(fluent):.1%}, and of {cleaned_alike / len(fluent):.1%} with the same kept words"
    print(f"MASSIVE {language}, {len(fluent):,} commands: a filler changes the frames of {shares}")


def speed(nlp, examples, language):
    analyses = list(nlp.pipe(Turn(example.words, now=sgd.TODAY) for example in examples))
    start = process_time()
    for analysis in analyses:
        slots(analysis)
    print(f"MASSIVE {language}: frames for {sum(map(len, examples)) / (process_time() - start):,.0f} words a second")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--errors", action="store_true", help="print each one")
    arguments = parser.parse_args()
    values(screen.load("en"))
    for language, corpus in (("en", "massive"), ("de", "massive-de")):
        nlp, examples = screen.load(language), read_corpus(arguments.corpora, corpus, arguments.split)
        for measure in (speed, exact_spans, steadiness):
            measure(nlp, examples, language)
