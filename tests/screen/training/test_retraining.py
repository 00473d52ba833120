"""A stranger fetches the corpora and retrains."""

import hashlib
import re
import shutil
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

import screen
from screen.config.spec import built_in, locate, read_spec
from screen.registry import CORPORA
from screen.training.fetching import SOURCES, Download, Source
from screen.training.retraining import retrain

TREE = "".join(
    f"{i}\t{word}\t{word}\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n"
    for i, (word, tag, head, relation) in enumerate([("we", "PRON", 2, "nsubj"), ("meet", "VERB", 0, "root")], 1)
)


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """A publisher on this machine. It returns the address and checksum of a file that it serves."""
    (site := tmp_path / "site").mkdir()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()

        def publish(path):
            shutil.copy(path, site)
            return f"http://127.0.0.1:{server.server_port}/{path.name}", hashlib.sha256(path.read_bytes()).hexdigest()

        yield publish
        server.shutdown()


@pytest.fixture
def source(monkeypatch):
    return lambda name, *fields, **more: monkeypatch.setitem(SOURCES._all(), name, Source([], *fields, **more))


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_a_corpus_is_fetched_checked_and_unpacked_once(cli, write, tmp_path, publish, source, kind):
    (tmp_path / "packed/v1/words").mkdir(parents=True)
    write("packed/v1/words/a.txt", "hello")
    archive = tmp_path / shutil.make_archive(str(tmp_path / "corpus"), kind, tmp_path / "packed")
    source(
        "mine", [Download(*publish(archive), inside="v1"), Download(*publish(write("s.txt", "a")), name="x/dev.txt")]
    )
    source("closed", by_hand="a letter to its makers")
    root = tmp_path / "corpora"
    result = cli("fetch", root, "mine", "closed")
    assert result.exit_code == 0 and f"{root / 'closed'}: a letter to its makers" in result.stdout
    found = {path.relative_to(root).as_posix(): path.read_text() for path in root.rglob("*") if path.is_file()}
    assert found == {"mine/words/a.txt": "hello", "mine/x/dev.txt": "a"}
    assert cli("fetch", root, "mine").output == f"{root} has them all.\n"


def test_a_bad_download_leaves_nothing_and_stops_nothing(cli, write, tmp_path, publish, source):
    url, checksum = publish(write("a.txt", "hello"))
    source("changed", [Download(url, checksum, name="a.txt"), Download(url, "0" * 64, name="b.txt")])
    source("gone", [Download(url + "x", checksum, name="a.txt")])
    source("sound", [Download(url, checksum, name="a.txt")])
    result = cli("fetch", tmp_path / "corpora", "changed", "gone", "sound")
    assert result.exit_code == 1 and "does not match" in result.stderr and "404" in result.stderr
    assert [path.name for path in (tmp_path / "corpora").iterdir()] == ["sound"]


def test_every_source_has_checksums_or_says_what_to_do():
    for source in SOURCES.values():
        assert bool(source.downloads) != bool(source.by_hand)
        assert all(re.fullmatch("https://.* [0-9a-f]{64}", f"{each.url} {each.sha256}") for each in source.downloads)


def test_retraining_needs_no_torch_and_goes_on_after_a_stop(write, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.delitem(sys.modules, "screen_recipes.distillation.teacher", raising=False)
    (tmp_path / "corpora/ud-english-ewt").mkdir(parents=True)
    for split in ("train", "dev"):
        write(f"corpora/ud-english-ewt/en-{split}.conllu", TREE)
    nodes = {"tags": "bas-syn-dis", "phrases": "abs-syn-cat.static"}
    path = write(
        "small.yaml",
        """
        nodes:
          shape: {module: word-shape}
          tags: {module: bas-syn-dis, settings: {network: elman, inputs: [shape]}}
          phrases: {module: abs-syn-cat.static, settings: {network: elman}}
        training:
          - {nodes: [tags, phrases], data: {teacher-labelled-ewt: 1},
             rule: paper, rate: 1, rows: 4, words: 3000, vary: false}
        """,
    )

    def stop(name, share):
        if name.startswith("phrases"):
            raise KeyboardInterrupt

    report = []
    run = partial(retrain, path, tmp_path / "new", tmp_path / "corpora", report=report.append)
    with pytest.raises(KeyboardInterrupt):
        run(progress=stop)
    assert [word.abstract_syn for word in screen.load(run())("we meet").words] == ["NG", "VG"]
    tags, phrases = (f"{name}.{module}.npz" for name, module in nodes.items())
    scores = "dev accuracy 1.000 on teacher-labelled-ewt"
    assert report == [f"wrote {tags}: {scores}", f"{tags} is there already.", f"wrote {phrases}: {scores}"]
    assert not (tmp_path / "small").exists()
    with pytest.raises(screen.ScreenError, match="another pipeline"):
        retrain(path, tmp_path, tmp_path / "corpora")


def test_every_recipe_names_registered_corpora():
    stages = [stage for name in built_in() for stage in read_spec(locate(name)).training]
    assert {"taught-ami", *(name for stage in stages for name in stage.data)} <= CORPORA.keys()
