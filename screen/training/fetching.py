"""Getting corpora from their publishers. Only a file whose checksum is known is downloaded."""

import shutil
import tarfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from screen.core.errors import ScreenError, needs_extra
from screen.registry import Registry


class Download(NamedTuple):
    url: str
    sha256: str
    inside: str | None = None
    """For an archive, the folder in it that holds the corpus."""
    name: str = ""
    """For a single file, its place in the corpus's folder."""


class Source(NamedTuple):
    """Where a corpus comes from."""

    languages: Sequence[str]
    """The languages whose recipes need it."""
    downloads: Sequence[Download] = ()
    by_hand: str = ""
    """What to do, if it has no downloads."""


SOURCES: Registry[Source] = Registry("corpus folder", "screen.corpora")


def missing(root: Path, language: str | None = None) -> Mapping[str, Source]:
    """The corpora of a language, or of all, that have no folder yet."""
    wanted = (name for name, source in SOURCES.items() if language is None or language in source.languages)
    return {name: SOURCES[name] for name in wanted if not any((root / name).glob("*"))}


def fetch(source: Source, folder: Path) -> None:
    """Download, check and unpack a corpus. Its folder appears whole or not at all."""
    with needs_extra("train"):
        import pooch
    pooch.get_logger().setLevel("WARNING")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".fetching-", dir=folder.parent) as scratch:
            draft = Path(scratch, "draft")
            for i, download in enumerate(source.downloads):
                file = pooch.retrieve(download.url, f"sha256:{download.sha256}", path=scratch)
                if download.inside is None:
                    (draft / download.name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.move(file, draft / download.name)
                else:
                    options = {} if file.endswith(".zip") else {"filter": "data"}
                    shutil.unpack_archive(file, Path(scratch, str(i)), **options)  # type: ignore[arg-type]
                    shutil.copytree(Path(scratch, str(i), download.inside), draft, dirs_exist_ok=True)
            draft.replace(folder)
    except (OSError, ValueError, tarfile.TarError) as error:
        urls = " and ".join(download.url for download in source.downloads)
        raise ScreenError(f"{folder}: cannot fetch it: {error}\nTry again, or put {urls} there by hand.") from None
