import click

from screen.config.spec import locate, read_spec
from screen.core.module import Learned, Lookup, Reviser, Search, Step, Summary
from screen.registry import MODULES


@click.command("modules")
@click.option("-p", "--pipeline", help="Also list the modules that this pipeline imports.")
@click.option("--settings", is_flag=True, help="List each module's settings with their defaults.")
def command(pipeline: str | None, settings: bool) -> None:
    """List the registered modules."""
    if pipeline:
        read_spec(locate(pipeline))
    for name, module in MODULES.items():
        kind = next(
            (base for base in (Lookup, Summary, Search, Reviser) if issubclass(module, base)), Step
        ).__name__.lower()
        nature = "neural" if module.neural else "learned" if issubclass(module, Learned) else "symbolic"
        click.echo(f"{name:20} {kind:8} {nature:9} {(module.__doc__ or '').strip().partition(chr(10))[0]}")
        for key, field in module.Settings.model_fields.items() if settings else ():
            click.echo(f"{'':4}{key}: {'(required)' if field.is_required() else field.default}")
