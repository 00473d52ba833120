"""The entry point that registers every built-in module."""

from importlib import import_module
from pathlib import Path


def import_folder(name: str, but: tuple[str, ...] = ()) -> None:
    for path in sorted(Path(__file__).with_name(name).glob("[!_]*.py")):
        if path.stem not in but:
            import_module(f"screen_modules.{name}.{path.stem}")


for part in ("speech", "category", "correction", "case_roles", "dialog_acts"):
    import_folder(part)
