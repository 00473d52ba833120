from screen_recipes.corpora.nxt import Said, Spoken
from screen_recipes.corpora.pauses import Pause, pauses, switchboard_pauses


def spoken(start, text, act="state"):
    """Each word takes half a second."""
    return Spoken([Said(word, start + i / 2, start + i / 2 + 0.5) for i, word in enumerate(text.split())], act)


def test_a_turn_is_over_when_the_other_party_takes_the_floor():
    host = [spoken(0, "which day", "query"), spoken(3.1, "mm", "backchannel"), spoken(5.5, "that is free")]
    guest = [spoken(2, "maybe on"), spoken(4, "the third")]
    assert list(pauses([host, guest])) == [
        Pause("", "which day", 1.0, True),
        Pause("which day", "maybe on", 1.0, False),
        Pause("which day", "maybe on the third", 0.5, True),
    ]


def test_a_silence_that_is_talked_over_is_no_pause():
    assert list(pauses([[spoken(0, "we could go")], [spoken(1, "let us stay here")]])) == []


def test_switchboard_joins_the_sides_of_a_call(tmp_path):
    folder = tmp_path / "switchboard-incremental/gold"
    folder.mkdir(parents=True)
    rows = [
        "Speaker: 1A",
        'x\t0\t1\twhy\tWRB\t<f/><tt/><diact type="qw^r"/>',
        "Speaker: 1B",
        'x\t1.5\t2\tcheaper\tJJR\t<f/><tt/><diact type="sd"/>',
    ]
    (folder / "swbd_disf_test_data_timings.csv").write_text("\n".join(rows))
    assert list(switchboard_pauses(tmp_path, "test")) == [Pause("", "why", 0.5, True)]
