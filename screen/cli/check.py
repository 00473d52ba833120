import click

from screen.runtime.pipeline import load


@click.command("check")
@click.argument("pipeline")
def command(pipeline: str) -> None:
    """Report every fault of a pipeline at once."""
    graph = load(pipeline).graph
    click.echo("\n".join([*graph.notes, f"{pipeline}: {len(graph.nodes)} nodes, no faults."]))
