import json

import pytest

import screen

COLOURS = {"red": "colour", "blue": "colour", "cat": "animal", "dog": "animal", "the": "other", "a": "other"}
TREE = """
1	We	we	PRON	PRP	_	2	nsubj	_	_
2	meet	meet	VERB	VBP	_	0	root	_	_
3	on	on	ADP	IN	_	4	case	_	_
4	Friday	Friday	PROPN	NNP	_	2	obl	_	SpaceAfter=No
5	.	.	PUNCT	.	_	2	punct	_	_
"""


@pytest.fixture
def labelled(write):
    turns = ["the red cat", "a blue dog", "a cat", "the dog"]
    rows = [{"words": [{"text": word, "basic_sem": COLOURS[word]} for word in turn.split()]} for turn in turns]
    return write("data.jsonl", "\n".join(map(json.dumps, rows)))


@pytest.mark.parametrize("base", ["en-fast", "en-classic"])
def test_one_node_learns_a_users_inventory(cli, write, labelled, base):
    inputs = "[context]" if base == "en-fast" else "[word_vector]"
    settings = f"{{inputs: {inputs}, network: feedforward, labels: [colour, animal, other]}}"
    node = f"{{module: bas-sem-dis, writes: {{basic_sem: kind, basic_sem_scores: kind_scores}}, settings: {settings}}}"
    rule = "adam" if base == "en-fast" else "paper, rate: 1"
    path = write("mine.yaml", f"extends: {base}\nnodes:\n  kind: {node}\ntraining: [{{nodes: [kind], rule: {rule}}}]")
    labelled.write_text(labelled.read_text().replace("basic_sem", "kind"))
    assert "has no weights" in cli("check", path).stderr
    assert "wrote" in cli("train", path, labelled, "--node", "kind", "--words", 20_000).stdout
    assert [word.kind for word in screen.load(path)("the blue cat").words] == ["other", "colour", "animal"]
    assert "accuracy 1.000" in cli("evaluate", labelled, "-p", path, "--node", "kind").stdout


def test_training_is_seeded_and_touches_only_what_is_labelled(cli, write, tmp_path):
    path, tree = write("mine.yaml", "extends: en-classic"), write("data.conllu", TREE)
    runs = []
    for _ in range(2):
        cli("train", path, tree, "--words", 400)
        runs.append({file.name: file.read_bytes() for file in (tmp_path / "mine").glob("*.npz")})
        for name in runs[-1]:
            (tmp_path / "mine" / name).unlink()
    assert runs[0] == runs[1]
    assert "abs-syn-cat.abs-syn-cat.dynamic.npz" in runs[0] and not {"lexicon.npz", "word-error.npz"} & runs[0].keys()


def test_a_whole_pipeline_trains_afresh_on_saved_analyses(cli, write):
    saved = write(
        "saved.jsonl", cli("analyze", "--to", "jsonl", stdin="uh we we meet on friday\nis it far\nyes").stdout
    )
    path = write("mine.yaml", "extends: en-fast")
    assert cli("train", path, saved, "--fresh", "--words", 12_000).exit_code == 0
    analysis = screen.load(path)("uh we we meet on friday")
    assert (analysis.text, analysis.words[-1].abstract_sem) == ("we meet on friday", "time-at")


def test_built_in_readers_keep_their_encoder_when_a_user_retrains_it(cli, write, nlp):
    path = write("mine.yaml", "extends: en-fast")
    cli("train", path, write("data.conllu", TREE), "--node", "context", "--fresh", "--words", 100)
    assert "Node 'repair-context' runs as it was trained, on word_id, context@built-in" in cli("check", path).stdout
    signal = nlp.graph.nodes["bas-syn-pre"].writes[1]
    scores = [[word[signal] for word in one("yes we can").words] for one in (nlp, screen.load(path))]
    assert scores[0] == scores[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--node", "bas-sem-dis"], "as 'other', which node 'bas-sem-dis' does not have"),
        (["--node", "word-error"], "no word of the data has that label"),
        (["--node", "pause"], "nothing to learn"),
        (["--node", "bas-sem"], "Did you mean"),
    ],
)
def test_refusals(cli, write, labelled, arguments, message):
    labelled.write_text(labelled.read_text().splitlines()[0].replace("colour", "nil").replace("animal", "nil"))
    result = cli("train", write("mine.yaml", "extends: en-classic"), labelled, *arguments)
    assert result.exit_code == 1 and message in result.stderr


def test_built_in_weights_are_never_overwritten(cli, labelled):
    assert "extends: en" in cli("train", "en", labelled).stderr


def test_a_node_is_scored_on_gold_or_predicted_inputs(cli, write):
    wrong = write("data.conllu", TREE.replace("_	_\n", "_	basic_syn=I\n"))
    arguments = "evaluate", wrong, "-p", "en-classic", "--node", "abs-syn-cat"
    assert "accuracy 1.000" in cli(*arguments).stdout
    on_gold = cli(*arguments, "--inputs", "gold").stdout
    assert "accuracy 1.000" not in on_gold and "gold \\ predicted" in on_gold
