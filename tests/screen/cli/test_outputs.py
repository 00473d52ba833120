import gzip
import json
import os
import pty
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from screen.core.files import writing
from screen.formats.base import Writer
from screen.registry import FORMATS

VTT = "WEBVTT\n\n00:01.000 --> 00:02.000\nUm, hello.\n"
COMMAND = [sys.executable, "-m", "screen"]
linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc and /dev/full")


@pytest.fixture
def folder(tmp_path, write, monkeypatch):
    write("a.vtt", VTT), write("a.txt", "uh mine\n"), write("b.txt", "uh two\n")
    monkeypatch.chdir(tmp_path)
    return lambda: {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("clean a.vtt a.txt --to text -o .", "a.txt is an input"),
        ("clean a.vtt a.txt --to text -o . --force --in-place", "a.txt is an input"),
        ("clean a.vtt a.txt --to text -o new", "both be written"),
        ("clean a.vtt --to text -o .", "--force"),
        ("clean a.txt -o a.txt", "--in-place"),
        ("clean a.txt -o . --force", "--in-place"),
        ("clean a.txt -o link.txt", "--in-place"),
        ("clean a.vtt --to text --in-place", "another kind of file"),
        ("clean a.txt --diff --in-place", "another kind of file"),
        ("analyze a.txt -o a.txt", "is an input"),
        ("analyze a.vtt b.txt -o b.txt --force", "is an input"),
        ("clean --in-place", "needs files"),
    ],
)
def test_nothing_is_replaced_by_surprise(cli, folder, arguments, message):
    Path("link.txt").symlink_to("a.txt")
    before = folder()
    result = cli(*arguments.split(), stdin="hi")
    assert (result.exit_code, folder()) == (1, before)
    assert message in result.stderr


@pytest.mark.parametrize(
    ("arguments", "changed"),
    [
        ("clean a.txt b.txt --in-place", {"a.txt": b"mine\n", "b.txt": b"two\n"}),
        ("clean a.vtt --to text -o . --force", {"a.txt": b"Hello.\n"}),
        ("clean a.vtt -o b.txt", {"b.txt": b"Hello.\n"}),
        ("clean a.txt -o new/", {"new/a.txt": b"mine\n"}),
        ("clean a.vtt -o c.SRT", {"c.SRT": b"1\n00:00:01,000 --> 00:00:02,000\nHello.\n\n"}),
        ("clean a.vtt --to text -o c.srt", {"c.srt": b"Hello.\n"}),
    ],
)
def test_what_was_asked_for_is_written(cli, folder, arguments, changed):
    before = folder()
    assert (cli(*arguments.split()).exit_code, folder()) == (0, before | changed)


def test_the_extension_chooses_an_analysis_layout(cli, folder):
    cli("analyze", "a.txt", "-o", "c.json"), cli("analyze", "a.txt", "--to", "jsonl", "-o", "new/")
    assert json.loads(folder()["c.json"]) == [json.loads(folder()["new/a.analysis.jsonl"])]


def test_a_gzipped_file_stays_so(cli, write):
    cli("clean", "--in-place", path := write("a.txt.gz", gzip.compress(b"uh hi")))
    assert gzip.decompress(path.read_bytes()) == b"hi"


def test_a_read_only_file_stays(cli, folder):
    Path("b.txt").chmod(0o444)
    assert "read-only" in cli("clean", "a.txt", "-o", "b.txt").stderr
    assert folder()["b.txt"] == b"uh two\n"


def test_a_draft_is_as_private_as_its_target(write):
    (path := write("a.txt", "secret")).chmod(0o640)
    with writing(path):
        assert [each.stat().st_mode & 0o777 for each in path.parent.iterdir()] == [0o640, 0o640]


def test_a_format_may_be_only_written(cli, folder, monkeypatch):
    class Count(Writer):
        name, suffixes = "count", (".txt", ".count")

        def write(self, analyses):
            yield str(sum(len(analysis.pieces) for analysis in analyses))

    monkeypatch.setitem(FORMATS._all(), "count", Count)
    cli("clean", "a.txt", "-o", "c.count"), cli("clean", "a.vtt", "-o", "c.txt")
    assert (folder()["c.count"], folder()["c.txt"]) == (b"2", b"Hello.\n")
    assert "only written" in cli("clean", "a.txt", "--from", "count").stderr


@linux
def test_standard_output_by_name_is_appended_to(folder):
    with Path("b.txt").open("ab") as log:
        subprocess.run([*COMMAND, "clean", "a.txt", "-o", "/dev/stdout"], stdout=log, check=True)
    assert folder()["b.txt"] == b"uh two\nmine\n"


@linux
@pytest.mark.parametrize("rest", ["clean a.txt >/dev/full", "clean a.txt >&-", "stream <a.txt >/dev/full", "clean <&-"])
def test_a_full_or_closed_stream_gives_one_line(folder, rest):
    done = subprocess.run(["sh", "-c", f'"$@" {rest}', "sh", *COMMAND], capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)


def until(found):
    for _ in range(3000):
        if result := found():
            return result
        time.sleep(0.02)
    raise TimeoutError


def is_running(pid):
    try:
        return "State:\tZ" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


@linux
@pytest.mark.parametrize("victim", ["command", "worker"])
def test_a_stopped_run_leaves_nothing(folder, victim):
    before, pipes = folder(), {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "clean", "--workers", "2", "-o", "c.txt"], **pipes) as run:
        os.write(run.stdin.fileno(), b"uh hello\n")
        children = Path(f"/proc/{run.pid}/task/{run.pid}/children")
        workers = until(lambda: len(pids := children.read_text().split()) > 1 and pids)
        if victim == "command":
            run.terminate()
        else:
            os.kill(int(workers[-1]), signal.SIGKILL)
        until(lambda: not any(map(is_running, workers)))
        errors = run.communicate(b"more\n")[1]
    expected = (-signal.SIGTERM, 0) if victim == "command" else (1, 1)
    assert ((run.returncode, errors.count(b"\n")), folder()) == (expected, before)


def test_progress_shows_on_a_terminal(folder):
    screen, terminal = pty.openpty()
    with subprocess.Popen([*COMMAND, "clean", "-o", "c.txt"], stdin=subprocess.PIPE, stderr=terminal) as run:
        os.close(terminal)
        os.write(run.stdin.fileno(), b"uh hello\n")
        until(lambda: b"<stdin>: 2 words" in os.read(screen, 1000))
    os.close(screen)
    assert folder()["c.txt"] == b"hello\n"
