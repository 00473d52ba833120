from pathlib import Path

import click

from screen.cli import options
from screen.config.spec import built_in, locate
from screen.core.errors import ScreenError
from screen.training.trainer import train


@click.command("train")
@click.argument("pipeline")
@click.argument("data", type=options.PATH, nargs=-1)
@click.option(
    "--corpora", type=options.PATH, help="Learn from the corpora in this folder, as the pipeline's recipe says."
)
@click.option("--node", "nodes", multiple=True, help="Train only this node.")
@click.option("--fresh", is_flag=True, help="Start from random weights, not from those that the pipeline has.")
@click.option("--no-guard", is_flag=True, help="Learn from DATA alone, and keep the result even if it is worse.")
@click.option("--words", type=click.IntRange(1), help="How many words each network learns from.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
def command(
    pipeline: str,
    data: list[Path],
    corpora: Path | None,
    nodes: list[str],
    fresh: bool,
    no_guard: bool,
    words: int | None,
    seed: int,
) -> None:
    """Train the pipeline in a YAML file on labelled .conllu or .jsonl DATA. Weights go in a folder beside it."""
    if pipeline in built_in():
        raise ScreenError(
            f"{pipeline!r} is built in. Put `extends: {pipeline}` in a file such as mine.yaml, and train that."
        )
    with options.progress_bars() as show:
        paths = train(
            locate(pipeline),
            data,
            corpora=corpora,
            nodes=nodes,
            fresh=fresh,
            guard=not no_guard,
            seed=seed,
            words=words,
            progress=show,
            report=click.echo,
        )
    for path in paths:
        click.echo(f"wrote {path}")
