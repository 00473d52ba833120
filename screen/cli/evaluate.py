from pathlib import Path

import click

from screen.cli import options
from screen.core.errors import ScreenError
from screen.formats.json_values import dumps
from screen.runtime.pipeline import Pipeline
from screen.scoring import report
from screen.scoring.labels import prepared, score_node
from screen.training.data import read_corpus, read_labelled


@click.command("evaluate")
@click.argument("data", type=options.PATH, nargs=-1)
@click.option("--corpus", "names", multiple=True, help="A registered corpus, such as switchboard, ami-repairs or ewt.")
@click.option("--corpora", type=options.PATH, default=".", help="The folder that holds the corpora.")
@click.option("--split", type=click.Choice(["train", "dev", "test"]), default="dev", show_default=True)
@click.option("--node", help="Score only this node, with a confusion table.")
@click.option("--inputs", type=click.Choice(["predicted", "gold"]), default="predicted", help="What --node reads.")
@click.option("--written", is_flag=True, help="Keep capitals, punctuation and broken-off words.")
@click.option("--times", is_flag=True, help="Keep the words' times.")
@click.option("--utterances", is_flag=True, help="Give the right utterances one by one, not whole turns.")
@click.option("--incremental", is_flag=True, help="Also stream the words, and measure delay and stability.")
@click.option("--partials", type=options.PATH, help="Measure those on a recogniser's revised results in this file.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@options.pipeline
def command(
    nlp: Pipeline,
    data: list[Path],
    names: list[str],
    corpora: Path,
    split: str,
    node: str | None,
    inputs: str,
    incremental: bool,
    partials: Path | None,
    as_json: bool,
    **condition: bool,
) -> None:
    """Score a pipeline on labelled .conllu or .jsonl DATA, or on a corpus."""
    if not (data or names or partials):
        raise ScreenError("There is nothing to score on. Give labelled files, --corpus or --partials.")
    examples = [example for path in data for example in read_labelled(path, nlp.graph.spec.language)]
    examples = prepared([*examples, *(e for name in names for e in read_corpus(corpora, name, split))], **condition)
    if node:
        confusion = score_node(nlp, node, examples, inputs == "gold")
        figures = {node: report.agreement(confusion)}
        table = "\n" + report.confusion_table(confusion)
    else:
        with options.progress_bars() as show:
            figures, table = report.figures(nlp, examples, incremental, partials, show), ""
    click.echo(dumps(figures) if as_json else report.listing(figures) + table, nl=False)
