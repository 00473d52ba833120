"""Where an utterance's clauses begin, by rules over its phrases."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from screen_modules.case_roles.kept import Kept
from screen_modules.case_roles.phrases import Lists, Phrase, words_of
from screen_modules.dates.wording import starts_at

_LOOK_AHEAD = 12  # the phrases after a link in which its verb must stand
_LONGEST_LINK = 3


@dataclass
class Part:
    """A clause, as phrases. Those of its link come first."""

    link: Sequence[Phrase] = ()
    phrases: list[Phrase] = field(default_factory=list)
    waits: bool = False
    """Whether it opens a sentence whose main clause is still to come."""
    has_verb: bool = False
    has_main_verb: bool = False
    has_subject: bool = False


def clauses(phrases: Sequence[Phrase], lists: Lists, opens_turn: bool) -> Iterator[Part]:
    rules, part, i = _Rules(phrases, lists, opens_turn), Part(), 0
    while i < len(phrases):
        if size := rules.link_at(i, part):
            link = phrases[i : i + size]
            is_first = not part.has_verb or rules.is_in(i, "joining", "contrasting") or rules.ends_sentence(i - 1)
            waits = is_first and any(rules.is_in(k, "subordinating") for k in range(i, i + size))
            if part.phrases:
                yield part
            part, i = Part([*(() if part.phrases else part.link), *link], waits=waits), i + size
            continue
        if rules.starts_unlinked(i, part):
            yield part
            part = Part()
        part.phrases.append(phrase := phrases[i])
        part.has_subject |= rules.is_subject(i) or rules.is_subject_with_verb(i)
        part.has_verb |= rules.is_verb(i) or phrase.first in lists["with a verb"]
        part.has_main_verb |= rules.is_verb(i) and phrase.role != "aux-action"
        part.has_main_verb |= phrase.first in lists["with a verb"] and not rules.is_verb(i + 1)
        i += 1
    if part.phrases or part.link:
        yield part


@dataclass
class _Rules:
    phrases: Sequence[Phrase]
    lists: Lists
    opens_turn: bool

    def link_at(self, i: int, part: Part) -> int:
        """How many phrases from here on tie a new clause to the sentence."""
        size = self._conjunction(i)
        if not size or i + size == len(self.phrases):
            return 0
        if self.is_in(i, "conditional") or (self.is_in(i, "contrasting") and self.phrases[i + size].role == "negation"):
            return size  # "if possible" and "but not on Monday" change the sense, and need no verb
        if self.is_in(i, "joining") and not part.has_verb and any(p.group not in ("MG", "IG") for p in part.phrases):
            return 0  # Tom and Maria are here
        return size if self._has_verb_after(i + size, stop_at_joining=self.is_in(i, "joining")) else 0

    def starts_unlinked(self, i: int, part: Part) -> bool:
        """Whether a clause starts here, though no word says so."""
        if not part.has_verb:
            return False
        if starts_at(words_of(self.phrases[i : i + 2]), 0, self.lists["suggesting"]):
            return True
        if self.ends_sentence(i - 1):
            return self._has_verb_after(i, stop_at_joining=False)
        is_new_subject = self.is_subject_with_verb(i) and self.phrases[i - 1].role != "aux-action"
        if not part.waits:
            return is_new_subject and part.has_subject
        if self.lists["verb last"]:  # the clause's own verbs end it, and the next opens with one
            return self.is_verb(i) and self.is_verb(i - 1) and not self._is_last_verb(i)
        follows_comma = "," in self.phrases[i - 1].words[-1].form.after and self._has_verb_after(i, True)
        is_new_verb = self._is_finite(i) and part.has_main_verb and not self._helps(i - 1)
        asks = self.phrases[i].role == "question" or self.is_in(i, "asking")
        return is_new_subject or is_new_verb or (part.has_main_verb and (follows_comma or asks))

    def is_in(self, i: int, *names: str) -> bool:
        phrase = self.phrases[i]
        return len(phrase.words) == 1 and any(phrase.first in self.lists[name] for name in names)

    def ends_sentence(self, i: int) -> bool:
        if i < 0 or self.phrases[i].end + 1 < len(self.phrases[i].points):  # vom 5. bis 9. Mai
            return False
        last, following = self.phrases[i].words[-1].form, self.phrases[i + 1 : i + 2]
        is_ordinal = last.norm[-1:].isdigit() and any(each.words[0].form.core.islower() for each in following)
        return any(mark in last.after for mark in (";?!" if is_ordinal and self.lists["months"] else ".;?!"))

    def is_verb(self, i: int) -> bool:
        return i < len(self.phrases) and self.phrases[i].group == "VG" and self._verb(i).syn != "R"

    def is_subject(self, i: int) -> bool:
        return self.phrases[i].role == "agent" or self.is_in(i, "subjects", "with a verb")

    def _conjunction(self, i: int) -> int:
        for size in range(_LONGEST_LINK, 0, -1):
            words = [word.form.norm for phrase in self.phrases[i : i + size] for word in phrase.words]
            if i + size <= len(self.phrases) and "_".join(words) in self.lists["long links"]:
                return size
        if self.is_in(i, "joining", "conditional") or (self.phrases[i].group == "CG" and not self.is_in(i, "no link")):
            return 1
        # These words are also adverbs, prepositions or questions, but not before a subject.
        before_subject = i + 1 < len(self.phrases) and (self.is_subject(i + 1) or self.is_subject_with_verb(i + 1))
        if self.is_in(i, "subordinating") and self.phrases[i].group != "NG":
            return before_subject
        is_medial = (i > 0 or not self.opens_turn) and self.is_in(i, "linking")
        return self.is_in(i, "contrasting") or (is_medial and (before_subject or self._is_finite(i + 1)))

    def _has_verb_after(self, i: int, stop_at_joining: bool) -> bool:
        for k in range(i, min(i + _LOOK_AHEAD, len(self.phrases))):
            if self._is_finite(k) or self.phrases[k].first in self.lists["with a verb"]:
                return True
            is_link = self.phrases[k].group == "CG" and (stop_at_joining or not self.is_in(k, "joining"))
            if (is_link and k > i) or self.ends_sentence(k):
                break
        return False

    def _verb(self, i: int) -> Kept:
        """The last word, but for the particle of "wrap up"."""
        words = self.phrases[i].words
        return words[-2] if len(words) > 1 and words[-1].form.norm in self.lists["particles"] else words[-1]

    def _is_finite(self, i: int) -> bool:
        """Imperatives count as finite."""
        if not self.is_verb(i) or self.phrases[i].first in self.lists["infinitive"] or self.is_in(i, "particles"):
            return False
        verb = self._verb(i)
        is_gerund = len(verb.form.norm) > 5 and verb.form.norm.endswith(tuple(self.lists["gerund endings"]))
        return verb.syn != "P" and not is_gerund

    def is_subject_with_verb(self, i: int) -> bool:
        if self.phrases[i].first in self.lists["with a verb"]:
            return True
        if i + 1 == len(self.phrases):
            return False
        phrase, following = self.phrases[i : i + 2]
        if self.is_subject(i):
            return self._is_finite(i + 1 + (self.is_in(i, "subjects") and following.group in ("AG", "SG")))
        if self.lists["verb last"] or not self._is_finite(i + 1):  # there, any phrase may stand before the verb
            return False
        is_bare_time = bool(phrase.points) and phrase.words[0].syn != "R"
        is_noun = phrase.group == "NG" and phrase.words[-1].syn == "N"
        return (is_bare_time or is_noun) and following.first.endswith(tuple(self.lists["finite endings"]))

    def _helps(self, i: int) -> bool:
        """Whether the phrase leads up to a verb of the same clause."""
        return self.phrases[i].role in ("aux-action", "negation") or self.is_subject(i)

    def _is_last_verb(self, i: int) -> bool:
        following = self.phrases[i + 1 : i + 2]
        return not following or self.is_verb(i + 1) or bool(self.phrases[i].words[-1].form.after.strip())
