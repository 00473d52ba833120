from pathlib import Path

import click

from screen.cli import options
from screen.core.errors import ScreenError
from screen.training.fetching import SOURCES, fetch, missing


@click.command("fetch")
@click.argument("folder", type=options.PATH)
@click.argument("names", nargs=-1)
@click.option("--language", type=click.Choice(["en", "de"]), help="Only what this language's recipes need.")
def command(folder: Path, names: list[str], language: str | None) -> None:
    """Download the open corpora, or those NAMES, into FOLDER, and list those that you must get by hand."""
    chosen = {name: SOURCES.find(name) for name in names} or SOURCES
    wanted = {name: source for name, source in missing(folder, language).items() if name in chosen}
    faults = []
    for name, source in wanted.items():
        if source.downloads:
            click.echo(f"fetching {name}", err=True)
            try:
                fetch(source, folder / name)
            except ScreenError as error:  # one publisher being down does not stop the rest
                faults.append(str(error))
    by_hand = [f"  {folder / name}: {source.by_hand}" for name, source in wanted.items() if not source.downloads]
    if by_hand:
        click.echo("\n".join(["Get these by hand:", *by_hand]))
    if faults:
        raise ScreenError("\n".join(dict.fromkeys(faults)))
    if not by_hand:
        click.echo(f"{folder} has them all.")
