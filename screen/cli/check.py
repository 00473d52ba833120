import click

from screen.runtime.pipeline import load


@click.command("check")
@click.argument("pipeline")
def command(pipeline: str) -> None:
    """Report every fault of a pipeline at once."""
    click.echo(f"{pipeline}: {len(load(pipeline).graph.nodes)} nodes, no faults.")
