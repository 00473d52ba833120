from pathlib import Path

import click

from screen.cli import options
from screen.training.retraining import retrain


@click.command("retrain")
@click.argument("pipeline")
@click.argument("folder", type=options.PATH)
@click.option("--corpora", type=options.PATH, required=True, help="The folder that `fetch` filled.")
@click.option("--words", type=click.IntRange(1), help="How many words each network learns from, for a quick trial.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
def command(pipeline: str, folder: Path, corpora: Path, words: int | None, seed: int) -> None:
    """Train a pipeline's weights anew into FOLDER. Run it again to go on after a stop."""
    with options.progress_bars() as show:
        path = retrain(pipeline, folder, corpora, words=words, seed=seed, progress=show, report=click.echo)
    click.echo(f"The pipeline is {path}.")
