"""Structured files that are not read. Taking one for prose would damage it, so each is refused by name."""

import re

from screen.core.errors import ScreenError
from screen.formats.source import Source

_TEXT, _SUBTITLES = "Save it as text or .docx", "Convert it to SRT or WebVTT"
_BY_BYTES = (
    (rb"%PDF-", "a PDF file", _TEXT),
    (rb"\xd0\xcf\x11\xe0", "an old Word or Excel file", "Save it as .docx or CSV"),
    (rb"PK\x03\x04", "a ZIP archive, a spreadsheet or an OpenDocument file", "Unpack it, or save it as .docx or CSV"),
    (
        rb"RIFF....(WAVE|AVI)|OggS\0|fLaC[\0\x80]|ID3[\2-\4]|\0\0\0.ftyp|\x1a\x45\xdf\xa3",
        "sound or video",
        "Use `listen`",
    ),
    (rb"ooBinaryFile", "a binary Praat file", "Save it as a text file in Praat"),
)
_BY_TEXT = (
    (r"\s*\{\\rtf", "RTF", _TEXT),
    (r"\s*\[Script Info\]", "SubStation Alpha (ASS or SSA)", _SUBTITLES),
    (r"\s*\d+:\d\d:\d\d\.\d+,\d+:\d\d:\d\d\.\d+\s", "SubViewer (SBV)", _SUBTITLES),
    (r"\s*\{\d+\}\{\d+\}", "MicroDVD", _SUBTITLES),
    (r"\s*Scenarist_SCC", "Scenarist (SCC)", _SUBTITLES),
    (r"\s*(<\?xml[^>]*>\s*)?<tt[\s:>]", "TTML", _SUBTITLES),
    (r"(?i)\s*<(!doctype html|html[\s>]|sami>)", "HTML or SAMI", _TEXT),
    (r"(?!(?s:.{0,2000})<ANNOTATION_DOCUMENT)\s*<(\?xml|!DOCTYPE|!--|[\w:]+\s+[\w:]+=|\w+>\s*\n\s*<)", "XML", _TEXT),
    (r"(\s*#.*)*+\s*1(-\d)?(\t[^\t\n]*){9}\n(\d.*\t|\s*$|\s*#)", "CoNLL-U", "It is for `train` and `evaluate`"),
    (r"(\s*;;.*)*+\s*(SPEAKER|LEXEME|SPKR-INFO) \S+ \d+ .*<NA>", "NIST RTTM", "Convert it to CTM"),
    (r"(\s*;;.*)*+\s*\S+ +\w +\S+ +\d+\.\d+ +\d+\.\d+ +(<\S*> +)?[^\W\d]", "NIST STM", "Convert it to CTM or CSV"),
    (r"\s*\[?\{'\w+': ", "a Python value, not JSON", "Save it with `json.dump`"),
    (r'\s*(```|//|#).*\s*+\[?\s*+\{\s*"', "JSON under a comment or a code fence", "Remove that"),
)


def is_docx(source: Source) -> bool:
    return source.start.startswith(b"PK\x03\x04") and (b"word/" in source.start or source.suffix == ".docx")


def refuse_foreign(source: Source) -> None:
    found = next((row[1:] for row in _BY_BYTES if re.match(row[0], source.start, re.DOTALL)), None)
    if found := found or next((row[1:] for row in _BY_TEXT if re.match(row[0], source.sample[:8000])), None):
        raise ScreenError(f"{source.name}: this is {found[0]}, which is not read as a transcript. {found[1]}.")
