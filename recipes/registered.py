"""The entry point that registers every corpus."""

from importlib import import_module
from pathlib import Path

for path in sorted(Path(__file__).with_name("corpora").glob("[!_]*.py")):
    import_module(f"screen_recipes.corpora.{path.stem}")
for name in ("augmentation.synthetic", "distillation.teacher_labelled", "written.lines"):
    import_module(f"screen_recipes.{name}")
