import unicodedata

import pytest

import screen


@pytest.fixture(scope="module")
def de():
    return screen.load("de")


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("ähm am sechsten april bin ich leider außer hause", "am sechsten april"),
        ("am dritten mai kann ich leider nicht", "am dritten mai"),
        ("nein am freitag habe ich keine zeit", "am freitag"),
    ],
)
def test_a_rejection_with_its_time(de, text, time):
    utterance = de(text).utterances[-1]
    assert utterance.act == "reject" and ("time-at", time) in utterance.frame


@pytest.mark.parametrize(
    "text", ["Er kommt eh um acht.", "Ich kenne die Leute, die die Karten verkaufen.", "Die PIN ist zwei zwei fünf."]
)
def test_meant_words_stay(text):
    assert screen.clean(text, lang="de") == text


def test_decomposed_umlauts(de):
    text = "Ähm, wir müssen müssen früh über die Straße."
    decomposed = de(unicodedata.normalize("NFD", text))
    assert decomposed.text == unicodedata.normalize("NFD", "Wir müssen früh über die Straße.")
    assert [word.basic_syn for word in decomposed.words] == [word.basic_syn for word in de(text).words]


def test_an_unseen_compound(de):
    word = de("wir treffen uns im quittenmarmeladenlager").words[-1]
    assert (word.word_id, word.basic_syn, word.abstract_syn) == ("<unknown>", "N", "PG")
