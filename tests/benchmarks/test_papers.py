"""The quick form of each paper's experiment."""

import re
import subprocess
import sys
from itertools import product
from pathlib import Path

PAPERS = Path(__file__).parents[2] / "benchmarks/papers"


def run(script, *arguments):
    command = [sys.executable, PAPERS / script, *arguments, "--quick"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_take_out(tmp_path):
    printed = run("take_out.py", "--pictures", tmp_path)
    assert "| 15-60-15 | 611 | 1/1 |" in printed and "| 30-45-14 |" in printed
    assert len(list(tmp_path.glob("*.png"))) == 2


def test_dynamic_lexicon(tmp_path, write):
    tree = "1\t{}\t_\tPRON\t_\t_\t2\tnsubj\t_\t_\n2\t{}\t_\tVERB\t_\t_\t0\troot\t_\t_\n"
    tree += "3\t{}\t_\tADP\t_\t_\t4\tcase\t_\t_\n4\tplace{}\t_\tNOUN\t_\t_\t2\tobl\t_\t_\n\n"
    sentences = enumerate(list(product(["we", "they", "you"], ["meet", "eat", "work"], ["in", "at"])) * 40)
    trees = write("trees.conllu", "".join(tree.format(*words, i % 300) for i, words in sentences))
    printed = run("dynamic_lexicon.py", trees, "--pictures", tmp_path)
    assert float(re.search(r"\| dynamic \| ([\d.]+)%", printed)[1]) > 90
    assert len(list(tmp_path.glob("*.png"))) == 3
