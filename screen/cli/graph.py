from pathlib import Path

import click
import graphviz

from screen.cli import options
from screen.config.graph import Graph
from screen.config.spec import locate, read_spec
from screen.core.errors import ScreenError
from screen.core.files import writing
from screen.views.drawing import draw


@click.command("graph")
@click.argument("pipeline", default="en")
@options.output
def command(pipeline: str, output: Path | None) -> None:
    """Draw a pipeline: as DOT, or as the .svg, .png or .pdf file that --output names."""
    picture = draw(Graph(read_spec(locate(pipeline))).check(trained=False))
    kind = output.suffix.lower()[1:] if output else ""
    try:
        data = picture.pipe(format=kind) if kind in ("svg", "png", "pdf") else picture.source.encode()
    except graphviz.ExecutableNotFound:
        raise ScreenError(
            f"{output}: drawing needs the program `dot`. Install Graphviz, or write a .dot file."
        ) from None
    with writing(output) as file:
        file.write(data)
