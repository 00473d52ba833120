"""The entry point that registers every corpus and learner."""

from importlib import import_module
from pathlib import Path

for folder in ("corpora", "learners"):
    for path in sorted(Path(__file__).with_name(folder).glob("[!_]*.py")):
        import_module(f"screen_recipes.{folder}.{path.stem}")
for name in ("augmentation.synthetic", "distillation.teacher_labelled", "written.dialogue"):
    import_module(f"screen_recipes.{name}")
