"""SCREEN's flat categories, derived from a Universal Dependencies tree. docs/labels.md gives the mapping in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from screen.core.example import UNKNOWN, Example, Label
from screen.core.text import normal
from screen.formats.conllu import Token
from screen_recipes.languages.language import Language

BASIC_SYN_OF_UPOS = {
    **{"NOUN": "N", "PROPN": "N", "VERB": "V", "AUX": "V", "ADP": "R", "PRON": "U", "NUM": "M"},
    **{"ADJ": "J", "ADV": "A", "CCONJ": "C", "SCONJ": "C", "DET": "D", "INTJ": "I", "_": UNKNOWN},
}
_NOMINAL = {"NOUN", "PROPN", "PRON", "NUM", "DET", "SYM", "X"}
_INSIDE = {"det", "amod", "nummod", "compound", "flat", "case", "fixed", "goeswith", "nmod:poss", "nmod:desc"}
_CLITICS = {"'s", "n't", "'m", "'re", "'ve", "'ll", "'d", "na", "ta"}
_PLACES = {"here": "loc-at", "source": "loc-from", "destination": "loc-to"}


@dataclass
class Tree:
    tokens: Sequence[Token]
    language: Language
    supersenses: Mapping[tuple[str, str], str]
    adjuncts: Sequence[str]
    """PropBank's verdict on each token, where there is one."""

    def example(self) -> Example:
        """The sentence as spoken words: contractions are whole, and punctuation hangs on its word."""
        senses = [self._sense(token) for token in self.tokens]
        columns: list[dict[str, Any]] = [
            {"basic_syn": _basic_syn(token), "basic_sem": sense}
            for token, sense in zip(self.tokens, senses, strict=True)
        ]
        spoken = [i for i, token in enumerate(self.tokens) if token.upos != "PUNCT"]
        if any(token.head >= 0 for token in self.tokens):
            for head, members in groupby(spoken, self._phrase_head):
                phrase = list(members)
                group = self._group(head, phrase, senses)
                role = self._role(head, phrase, group, senses)
                for i in phrase:
                    columns[i] |= {"abstract_syn": group, "abstract_sem": role, "phrase_start": i == phrase[0]}
        words: list[str] = []
        labels: dict[str, list[Label]] = {}
        glued = False
        for token, column in zip(self.tokens, columns, strict=True):
            if token.contraction == "+":
                continue
            silent = not any(map(str.isalnum, token.form))
            if words and (normal(token.form) in _CLITICS or (glued and words[-1][-1] in "-/")):
                words[-1] += token.form
            elif words and silent:
                words[-1] += token.form if glued or token.form[0] in ".,?!:;" else ""
            elif not silent:
                words.append(token.contraction or token.form)
                for signal in dict.fromkeys([*labels, *column, *token.misc]):
                    value = token.misc.get(signal, column.get(signal, UNKNOWN))
                    if signal.islower():
                        labels.setdefault(signal, [UNKNOWN] * (len(words) - 1)).append(value)
            glued = token.misc.get("SpaceAfter") == "No"
        return Example(words, labels)

    def _sense(self, token: Token) -> str:
        lemma = normal(token.form if token.lemma == "_" else token.lemma)
        listed = self.language.senses
        if token.upos == "AUX":
            return "is" if token.relation == "cop" else "aux"
        if token.upos == "VERB":
            return listed["verbs"].get(lemma) or self.supersenses.get(("VERB", lemma), UNKNOWN)
        if token.upos == "ADP" and token.relation != "compound:prt":
            return listed["prepositions"].get(lemma, "nil")
        if token.upos == "NUM":
            return "time" if token.head >= 0 and self._listed(self.tokens[token.head]) == "time" else "nil"
        sense = self._listed(token)
        if (sense == "question" and "PronType=Rel" in token.feats) or token.relation == "expl":
            return "nil"
        if sense or token.upos == "PRON":
            return sense or "abstract"
        if token.upos in ("NOUN", "PROPN"):
            return self.supersenses.get((token.upos, lemma), UNKNOWN)
        return "nil"

    def _listed(self, token: Token) -> str:
        words = self.language.senses["words"]
        return words.get(normal(token.form)) or words.get(normal(token.lemma), "")

    def _phrase_head(self, i: int) -> int:
        for _ in self.tokens:  # bounded, since a user's tree may hold a cycle
            token = self.tokens[i]
            if token.head < 0:
                break
            head = self.tokens[token.head]
            inside = token.relation in _INSIDE or token.relation.partition(":")[0] in _INSIDE
            degree = token.relation == "advmod" and head.upos in ("ADJ", "ADV", "NUM") and token.head == i + 1
            infinitive = token.relation == "mark" and token.upos == "PART" and token.head == i + 1
            if not (inside or infinitive or self._continues_date(i) or (degree and self._listed(token) != "no")):
                break
            i = token.head
        return i

    def _continues_date(self, i: int) -> bool:
        """The day or year of a date, and the "pm" of a time, are part of its phrase."""
        token = self.tokens[i]
        head, has_preposition = self.tokens[token.head], any(t.head == i and t.relation == "case" for t in self.tokens)
        is_timely = all(t.upos == "NUM" or self._listed(t) == "time" for t in (token, head))
        is_named = "time" in (self._listed(token), self._listed(head))
        return is_timely and is_named and token.relation.startswith("nmod") and not has_preposition

    def _preposition(self, phrase: list[int]) -> Token | None:
        tokens = (self.tokens[i] for i in phrase)
        return next((token for token in tokens if token.upos == "ADP" and token.relation != "compound:prt"), None)

    def _group(self, head: int, phrase: list[int], senses: list[str]) -> str:
        token = self.tokens[head]
        if token.upos in ("VERB", "AUX"):
            return "VG"
        if self._preposition(phrase):
            return "PG"
        if token.upos in ("CCONJ", "SCONJ"):
            return "CG"
        if senses[phrase[0]] == "question" or (senses[head] in ("yes", "no") and token.upos not in _NOMINAL):
            return "MG"
        if token.upos in _NOMINAL:
            return "NG"
        if normal(token.form) in self.language.words("additives"):
            return "SG"
        return {"INTJ": "IG", "ADJ": "AG", "ADV": "AG"}.get(token.upos, "SG")

    def _role(self, head: int, phrase: list[int], group: str, senses: list[str]) -> str:
        token, sense = self.tokens[head], senses[head]
        if group == "VG":
            return "aux-action" if sense == "aux" else "action"
        if group == "MG":
            return {"yes": "confirmation", "no": "negation"}.get(sense, "question")
        if group in ("CG", "IG", "SG"):
            return "misc"
        preposition = self._preposition(phrase)
        lemma = normal(preposition.form) if preposition else ""
        adjunct = self.adjuncts[head] if self.adjuncts else ""
        relation = self.tokens[token.head].relation if token.relation == "conj" else token.relation
        core = relation.partition(":")[0] in ("nsubj", "obj", "iobj", "expl")
        if (sense == "time" or adjunct == "time") and not core:
            return time_role(lemma, self.language)
        if relation in ("nsubj", "nsubj:outer", "obl:agent"):
            return "agent"
        # A phrase that hangs on a noun has no role in the action: "a room with a view", "a home for the old".
        verb = self.tokens[token.head] if token.head >= 0 and not relation.startswith("nmod") else None
        action = self._sense(verb) if verb and verb.upos == "VERB" else None
        is_person = sense == "animate" or (token.upos == "PROPN" and sense == UNKNOWN and action in ("utter", "have"))
        if relation == "iobj" or (verb and is_person and lemma in self.language.words("recipient")):
            return "recipient"
        if action and sense == "physical" and lemma in self.language.words("instrument"):
            return "instrument"
        place = _PLACES.get(self.language.senses["prepositions"].get(lemma, ""))
        named = token.upos == "PROPN" and sense != "animate"
        is_goal = verb or place != "loc-to" or sense == "location"  # not "a response to the rockets"
        if place and is_goal and (adjunct == "place" or sense in ("location", "physical") or named):
            return place
        if group != "NG" and (adjunct == "place" or (sense == "location" and not lemma)):
            return "loc-at"
        if adjunct == "manner":
            return "manner"
        return "object" if group == "NG" and token.relation not in ("expl", "vocative") else "misc"


def time_role(preposition: str, language: Language) -> str:
    """The role of a time phrase that opens with this word."""
    return next((role for role in ("time-from", "time-to") if preposition in language.words(role)), "time-at")


def _basic_syn(token: Token) -> str:
    past = token.xpos in ("VBN", "VVPP", "VAPP") or ("VerbForm=Part" in token.feats and "Tense=Past" in token.feats)
    return "P" if past and token.upos in ("VERB", "AUX") else BASIC_SYN_OF_UPOS.get(token.upos, "O")
