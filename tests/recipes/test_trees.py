from screen.training.data import read_labelled


def phrases(write, rows):
    """Each row is a word, its tag, its head and its relation."""
    fields = (row.split() for row in rows.split(","))
    lines = [f"{i}\t{w}\t{w.lower()}\t{tag}\t_\t_\t{h}\t{r}\t_\t_" for i, (w, tag, h, r) in enumerate(fields, 1)]
    (example,) = read_labelled(write("a.conllu", "\n".join(lines) + "\n"), "en")
    columns = zip(example.words, example.labels["phrase_start"], example.labels["abstract_sem"], strict=True)
    return " ".join(f"{role}: {word}" if opens else word for word, opens, role in columns)


def test_a_date_is_one_phrase(write):
    tree = "Come VERB 0 root, on ADP 3 case, June PROPN 1 obl, 9 NUM 3 nmod:unmarked, at ADP 6 case, noon NOUN 3 nmod"
    assert phrases(write, tree) == "action: Come time-at: on June 9 time-at: at noon"


def test_a_recipient_needs_an_action(write):
    told = "Talk VERB 0 root, to ADP 3 case, Zoltan PROPN 1 obl"
    gone = "Go VERB 0 root, to ADP 3 case, Tulsa PROPN 1 obl"
    owned = "Buy VERB 0 root, toys NOUN 1 obj, for ADP 4 case, them PRON 2 nmod"
    assert [phrases(write, tree) for tree in (told, gone, owned)] == [
        "action: Talk recipient: to Zoltan",
        "action: Go loc-to: to Tulsa",
        "action: Buy object: toys misc: for them",
    ]
