"""SCREEN understands speech while it is spoken: repairs, phrases, case frames and dialog acts, word by word."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from screen.interface import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """The interface is imported on first use, so the command can set the process up before numpy loads."""
        if name[0] != "_" or name == "__all__":
            interface = import_module("screen.interface")
            globals().update({public: getattr(interface, public) for public in ("__all__", *interface.__all__)})
        if name not in globals():
            raise AttributeError(f"module 'screen' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return __getattr__("__all__")
