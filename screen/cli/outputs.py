"""Where the results of `clean` and `analyze` go. Every path is worked out and checked before anything is written."""

import codecs
import gzip
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile

from screen.cli.progress import Progress
from screen.core.errors import ScreenError
from screen.core.files import check_writable, is_stream, writing
from screen.formats.base import Writer
from screen.formats.source import Source
from screen.results.analysis import Analysis


@dataclass
class Job:
    """What is to become of one input."""

    source: Source
    analyses: Iterable[Analysis]
    writer: Writer
    in_kind: bool
    """Whether the output is the input again, cleaned, so that it keeps its name and may replace it."""

    @property
    def name(self) -> str:
        name = Path(self.source.path.name.removesuffix(".gz") if self.source.path else "stdin")
        return str(name) if self.in_kind else self.writer.name_for(name)


@dataclass
class Outputs:
    """The user's `--output`, `--in-place` and `--force`."""

    files: list[Path | None]
    output: str | None
    in_place: bool = False
    force: bool = False

    def __post_init__(self) -> None:
        self.path = None if self.output in (None, "-") else Path(self.output or ".")
        self.is_folder = bool(self.path and (str(self.output).endswith(("/", os.sep)) or os.path.isdir(self.path)))  # noqa: PTH112
        self.progress = Progress()
        self._inputs = {_identity(file or 0): file for file in self.files}
        self._inputs.pop(None, None)

    @property
    def file(self) -> Path | None:
        """The one file that the user named."""
        return None if self.is_folder else self.path

    @property
    def separate(self) -> bool:
        """Whether each input gets an output of its own, whose name the user did not give."""
        return self.is_folder or (self.in_place and self.output is None)

    def write_each(self, job_for: Callable[[Path | None], Job]) -> None:
        """A bad input does not stop the rest, but a path that must not be written does."""
        faults: list[str] = []
        plan: dict[Path, tuple[Path | None, Job | None]] = {}
        for file in self.files:
            try:
                job = job_for(file)
            except ScreenError as error:
                faults.append(str(error))
                continue
            target = self.path / job.name if self.path else file
            if target is None:
                raise ScreenError("--in-place needs files. Name them, or leave it out.")
            if target in plan:
                raise ScreenError(f"{plan[target][0]} and {file} would both be written to {target}. Rename one.")
            self._check(target, job, named=False)
            again = file is not None and file.is_file()  # which spares holding every input open
            if again:
                job.source.close()
            plan[target] = file, None if again else job
        if self.path and plan:
            _make_folder(self.path)
        for target, (file, held) in plan.items():
            try:
                job = held or job_for(file)
                self._emit(job.writer.encoded(job.analyses), target)
            except ScreenError as error:
                faults.append(str(error))
        if faults:
            raise ScreenError("\n".join(faults))

    def write_one(self, job: Job) -> None:
        if self.path:
            self._check(self.path, job, named=True)
        shown = self.path is None and sys.stdout.isatty()
        self._emit(_utf8(job.writer.write(job.analyses)) if shown else job.writer.encoded(job.analyses), self.path)

    def write_together(self, texts: Iterable[Iterable[str]]) -> None:
        """Several results as one text, each beginning on a new line."""
        if self.path:
            self._check(self.path, None, named=True)
        self._emit(_utf8(_one_after_another(texts)), self.path)

    def _check(self, target: Path, job: Job | None, named: bool) -> None:
        if is_stream(target):
            return
        if (identity := _identity(target)) in self._inputs:
            if not (job and job.in_kind and identity == _identity(job.source.path or 0)):
                raise ScreenError(
                    f"{target} is an input, and another kind of file would replace it. Choose another -o."
                )
            if not self.in_place:
                raise ScreenError(f"{target} is an input. Choose another -o, or replace it with --in-place.")
        elif not named and not self.force and os.path.lexists(target):
            raise ScreenError(f"{target} exists. Choose another folder, or replace it with --force.")
        check_writable(target)

    def _emit(self, parts: Iterable[bytes], path: Path | None) -> None:
        with self.progress, writing(path) as target, ExitStack() as stack:
            if target.isatty():
                for part in parts:
                    self.progress.clear()
                    target.write(part)
                    target.flush()
            elif path and path.suffix.lower() == ".gz":
                stack.enter_context(gzip.GzipFile(path.name, "wb", fileobj=target)).writelines(parts)
            elif path and not is_stream(path):
                target.writelines(parts)
            elif self.files == [None]:  # whoever feeds the pipe may be waiting for answers
                target.writelines(_unmarked(parts))
            else:
                draft = stack.enter_context(SpooledTemporaryFile(1 << 22))
                for part in _unmarked(parts):
                    draft.write(part)
                draft.seek(0)
                copyfileobj(draft, target)


def _identity(file: Path | int) -> tuple[int, int] | None:
    """What is the same for every name of a regular file."""
    with suppress(OSError):
        if stat.S_ISREG((found := os.stat(file)).st_mode):  # noqa: PTH116
            return found.st_dev, found.st_ino
    return None


def _make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ScreenError(f"{path}: cannot make this folder: {error.strerror}. Several files need a folder.") from None


def _utf8(parts: Iterable[str]) -> Iterator[bytes]:
    return (part.encode(errors="backslashreplace") for part in parts)


def _unmarked(parts: Iterable[bytes]) -> Iterator[bytes]:
    """Programs that read a pipe do not expect UTF-8's byte-order mark."""
    return (part for part in parts if part != codecs.BOM_UTF8)


def _one_after_another(texts: Iterable[Iterable[str]]) -> Iterator[str]:
    last = "\n"
    for text in texts:
        yield "" if last.endswith(("\n", "\r")) else "\n"
        for last in filter(None, text):
            yield last
