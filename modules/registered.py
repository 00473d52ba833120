"""The entry point that registers every built-in module."""

from importlib import import_module
from pathlib import Path

for path in sorted(Path(__file__).parent.glob("*/[!_]*.py")):
    import_module(f"screen_modules.{path.parent.name}.{path.stem}")
