"""Each reader on a small file of our own, in the corpus's shape."""

import json

import pytest

from screen import ScreenError
from screen.core.example import Example
from screen.registry import CORPORA
from screen.training.data import read_corpus, read_labelled
from screen_recipes.augmentation.synthesis import Synthesiser
from screen_recipes.distillation.repairs import repairs
from screen_recipes.languages.language import language

NITE = '<nite:root xmlns:nite="http://nite.sourceforge.net/">{}</nite:root>'
TREE = """
1	We	we	PRON	PRP	_	4	nsubj	_	_
2-3	can't	_	_	_	_	_	_	_	_
2	ca	can	AUX	MD	_	4	aux	_	_
3	n't	not	PART	RB	_	4	advmod	_	_
4	meet	meet	VERB	VB	_	0	root	_	_
5	until	until	ADP	IN	_	7	case	_	_
6	next	next	ADJ	JJ	_	7	amod	_	_
7	Friday	Friday	PROPN	NNP	_	4	obl	_	SpaceAfter=No
8	.	.	PUNCT	.	_	4	punct	_	_
"""


@pytest.fixture
def unpack(tmp_path, write):
    def unpack(name, split, files):
        for path, content in files.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            write(path, content)
        return read_corpus(tmp_path, name, split)

    return unpack


def marked(example):
    return " ".join(
        f"{word}/{mark[0]}" if mark else word
        for word, mark in zip(example.words, example.labels["disfluency"], strict=True)
    )


def test_categories_are_derived_from_a_tree(write):
    (example,) = read_labelled(write("a.conllu", TREE), "en")
    assert example.words == ["We", "can't", "meet", "until", "next", "Friday."]
    assert example.labels["basic_syn"] == list("UVVRJN")
    assert example.labels["abstract_syn"] == ["NG", "VG", "VG", "PG", "PG", "PG"]
    assert example.labels["abstract_sem"] == ["agent", "aux-action", "action", "time-to", "time-to", "time-to"]
    assert example.labels["phrase_start"] == [True, True, True, True, False, False]


def test_a_bad_conllu_line(write):
    with pytest.raises(ScreenError, match=r"a\.conllu:1: .* ten columns"):
        read_labelled(write("a.conllu", "1 We we PRON"), "en")


def test_ami(unpack):
    def disfluency(kind, inside):
        return f'<dsfl><nite:pointer role="dsfl-type" href="t#id(ami_dsfl_{kind})"/>{inside}</dsfl>'

    def word(i):
        return f'<nite:child href="w#id(w{i})"/>'

    texts = ["The", "uh", "the", "T_V_", "work"]
    words = "".join(f'<w nite:id="w{i}" starttime="{i}" endtime="{i + 1}">{text}</w>' for i, text in enumerate(texts))
    (example,) = unpack(
        "ami-repairs",
        "test",
        {
            "ami/corpusResources/meetings.xml": NITE.format('<meeting observation="M" visibility="unseen"/>'),
            "ami/words/M.A.words.xml": NITE.format(words + '<w nite:id="p" punc="true">.</w>'),
            "ami/disfluency/M.A.disfluency.xml": NITE.format(
                disfluency(12, disfluency(19, word(0))) + disfluency(7, disfluency(19, word(4)))
            ),
        },
    )
    assert (marked(example), example.times[3]) == ("The/r uh/f the TV work.", (3, 4))


def test_swda_markup_runs_across_rows(unpack):
    rows = ["act_tag,caller,text", 'sd,A,"[ never closed [ I, + {F uh, } --"', "b,B,Uh-huh. /", '+,A,"-- I ] left. /"']
    first, second = unpack("swda", "train", {"swda/sw00utt/sw_1_2.utt.csv": "\n".join(rows)})
    assert (marked(first), first.labels["act"][-1]) == ("never closed I,/r uh,/f I left.", "state")
    assert (second.labels["act"], second.after) == (["backchannel"], "never closed I, uh,")


def test_switchboard_gets_its_apostrophes_back(unpack):
    rows = [("i", "PRP", "<rms/><tc/>"), ("were", "PRPVBP", "<f/><cc/>"), ("$unc$dont", "VBPRB", "<f/><ct/>")]
    text = "Speaker: 1A\n" + "".join(f"x\t0\t1\t{word}\t{tag}\t{marks}\n" for word, tag, marks in rows)
    (example,) = unpack("switchboard", "test", {"switchboard-incremental/gold/swbd_disf_test_data_timings.csv": text})
    assert (marked(example), example.labels["basic_syn"]) == ("i/r we're don't", list("UUV"))


def test_disfl_qa_is_aligned(unpack):
    pair = {"disfluent": "When was no wait when did it end?", "original": "When did it end?"}
    (example,) = unpack("disfl-qa", "dev", {"disfl-qa/dev.json": json.dumps({"1": pair})})
    assert marked(example) == "When/r was/r no/c wait/c when did it end?"


def test_massive_slots_give_time_roles(unpack):
    row = {"partition": "dev", "annot_utt": "mute [device : it] until [time : five pm]"}
    (example,) = unpack("massive", "dev", {"massive/en-US.jsonl": json.dumps(row)})
    assert example.labels["abstract_sem"] == ["_", "_", "_", "time-to", "time-to"]


def test_a_missing_corpus(tmp_path):
    with pytest.raises(ScreenError, match="found no dev part"):
        read_corpus(tmp_path, "icsi", "dev")


def test_break_marks_are_aligned():
    words = "so we could we should go very very far".split()
    labels = {"disfluency": ["_"] * 9, "broken": [i == 2 for i in range(9)], "utterance_end": [False] * 8 + [True]}
    repairs(example := Example(words, labels), [[1, 0, 0, 0, 0]] * 9)
    assert marked(example) == "so we/r could/r we should go very very far"


@pytest.mark.parametrize("code", ["en", "de"])
def test_synthesis_never_marks_a_cue_without_its_reparandum(write, code):
    days = {"en": ("Monday", "Friday"), "de": ("Montag", "Freitag")}[code]
    sentences = [read_labelled(write("a.conllu", TREE.replace("Friday", day)), "en")[0] for day in days] * 9
    synthesiser = Synthesiser(sentences, language(code))
    marks = [
        "".join(m[0] if m else "." for m in synthesiser.example().labels["disfluency"]).replace("f", "")
        for _ in range(400)
    ]
    assert any("rc" in each for each in marks) and any("r" not in each for each in marks)
    assert not any(each[0] == "c" or ".c" in each or each[-1] in "rc" for each in marks)
    assert next(iter(CORPORA[f"exchanges-{code}"](None, "train"))).labels["act"]


def test_synthesised_speech_has_no_dev_part():
    assert list(CORPORA["synthetic-en"](None, "dev")) == []
