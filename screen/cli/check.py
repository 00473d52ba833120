import click

from screen.runtime.pipeline import load


@click.command("check")
@click.argument("pipeline")
def command(pipeline: str) -> None:
    """Report every fault of a pipeline at once."""
    graph = (nlp := load(pipeline)).graph
    trial = nlp("So we, uh, we meet on Monday, no, on Tuesday.")  # some wiring fails only when it runs
    trial.to_dict()
    nlp.table([trial.turn]).fill([name for name, kind in graph.signals.items() if kind.kind not in ("summary", "word")])
    click.echo("\n".join([*graph.notes, f"{pipeline}: {len(graph.nodes)} nodes, no faults."]))
