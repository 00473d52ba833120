"""The entry point that registers every built-in module."""

from importlib import import_module
from pathlib import Path


def import_folder(name: str) -> None:
    for path in sorted(Path(__file__).with_name(name).glob("[!_]*.py")):
        import_module(f"screen_modules.{name}.{path.stem}")


for part in ("category", "correction", "case_roles", "dialog_acts"):
    import_folder(part)
