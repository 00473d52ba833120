"""The entry point that registers every corpus."""

from screen_modules.registered import import_folder

import_folder("corpora", but=("registered", "teacher"))
