"""Reading files as people save them, writing them safely, and finding our own."""

from __future__ import annotations

import contextlib
import importlib
import os
import re
import stat
import unicodedata
import zlib
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, cast

from hulldown.documents.problems import RulesError, Span, closest, refusal
from hulldown.documents.workbooks import SUFFIXES, is_workbook

if TYPE_CHECKING:
    from filelock import SoftFileLock

LARGEST_FILE = 5 * 1024 * 1024
TABLES = (".csv", ".tsv", *SUFFIXES)

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_STORED = re.compile(rb'\{\s*"format":\s*"hulldown-')
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]|\A(\{\\rtf|%PDF-)")
_NEWLINE = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_HARD_SPACE = re.compile("[\xa0\u2007\u202f]")
_INVISIBLE = re.compile(r"[\ufeff\u200b]|\x1a\Z")  # old DOS editors end a file with Ctrl-Z


def read_text(path: Path) -> str:
    """The text of a file in any usual encoding, in NFC, with plain newlines and spaces.

    What Hulldown itself wrote is read as it is, at any size, and a workbook as `workbooks` spells it. Raises RulesError
    if the file is missing, unreadable, too large or not text.
    """
    at = Span(str(path))
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise refusal("not-a-file", at, "this is a folder, not a file", "name one of the files inside it")
        if not stat.S_ISREG(mode):  # reading a pipe or a device might never end
            raise refusal("not-a-file", at, "this is not an ordinary file", "save the text in a file, and name that")
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
            stored = _STORED.match(raw)
            raw += file.read() if stored else b""
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise refusal("missing-file", at, "there is no such file", _neighbour(path)) from None
    except OSError as fault:
        hint = "check that you may open it, and that no other program has locked it"
        raise refusal("unreadable-file", at, f"this file cannot be read: {_reason(fault)}", hint) from None
    if len(raw) > LARGEST_FILE and not stored:
        message = f"this file is larger than the limit of {LARGEST_FILE >> 20} MB"
        raise refusal("file-too-large", at, message, "check that it is the file you meant, or split it up")
    return decode(raw, str(path))


def decode(raw: bytes, file: str) -> str:
    """As `read_text`, for a file that was uploaded."""
    if is_workbook(file):
        from hulldown.documents.xlsx import workbook_text

        return workbook_text(raw, file)
    with contextlib.suppress(UnicodeError):
        text = raw.decode(_encoding(raw))
        if _STORED.match(raw):
            return text
        if not _NOT_TEXT.search(text := _NEWLINE.sub("\n", _INVISIBLE.sub("", text))):
            return unicodedata.normalize("NFC", _HARD_SPACE.sub(" ", text))
    hint = "save it as plain text (UTF-8), not as a word processor's or a spreadsheet's document"
    if file.lower().endswith((".csv", ".tsv", ".xls", ".xlsb", ".ods", ".numbers")):
        hint = "open it in a spreadsheet, and save it as .xlsx or .csv"
    raise refusal("not-text", Span(file), "this is not a plain text file", hint)


def _encoding(raw: bytes) -> str:
    """Plain UTF-8 needs no library, and a browser has none."""
    with contextlib.suppress(UnicodeError):
        if "\0" not in raw.decode():
            return "utf-8"
    import bytesense

    return bytesense.from_bytes(raw, cp_isolation=_ENCODINGS, encoding_hint="cp1252").encoding or "utf-8"


def _neighbour(path: Path) -> str:
    """A hint for a missing file."""
    try:
        names = sorted(os.listdir(path.parent))
    except (FileNotFoundError, NotADirectoryError):
        return f"there is no folder {path.parent} either"
    except (OSError, ValueError):
        names = []
    # Stems are compared, or a shared ending would make any two short names look alike.
    stem = closest(path.stem, (name.partition(".")[0] for name in names))
    near = closest(path.name, (name for name in names if name.partition(".")[0] == stem), cutoff=0)
    if near and near != path.name:
        return f"did you mean {path.parent / near}?"
    return "check the spelling, and which folder you are in"


def _reason(fault: Exception) -> str:
    return str(getattr(fault, "strerror", None) or fault).lower()


def write_atomically(path: str | os.PathLike[str], text: str, expected: bytes | None = None) -> None:
    """Write `text` as UTF-8, wholly or not at all. Raises RulesError on failure, leaving any old file as it was.

    `expected` is what the file held when it was read, or `b""` if it is to be new. If it now holds anything else,
    nothing is written and the problem's code is `file-changed`. Of two such writers at once, only one succeeds.
    """
    at = Span(os.fspath(path))

    def failure(reason: str, hint: str) -> RulesError:
        return refusal("unwritable-file", at, f"this file cannot be written: {reason}", hint)

    try:
        target = Path(os.path.realpath(path))  # a link stays a link
        if target.exists() and not target.is_file():
            raise failure("it is a folder" if target.is_dir() else "it is not an ordinary file", "choose another name")
        if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise failure("it is read-only", "choose another name, or make the file writable")
        if not target.parent.is_dir():
            raise failure(f"there is no folder {Path(path).parent}", "make the folder first, or choose another")
        if not os.access(target.parent, os.W_OK):
            raise failure("its folder is read-only", "choose another folder")
        with contextlib.nullcontext() if expected is None else _lock(target):
            if expected is not None and (target.read_bytes() if target.exists() else b"") != expected:
                message = "this file has changed since it was read, so it is left alone"
                raise refusal(
                    "file-changed", at, message, "something else has written to it: look at it, and try again"
                )
            _replace(target, text.encode("utf-8"))
    except TimeoutError:
        raise failure("something else is writing it", f"try again, or else delete {_lock(target).lock_file}") from None
    except (OSError, ValueError) as fault:
        hint = "check that the disk has room, that you may write there, and that no other program has it open"
        raise failure(_reason(fault), hint) from None


def _lock(target: Path) -> SoftFileLock:
    """A soft lock leaves nothing in the user's folder, and works on a shared drive."""
    from filelock import SoftFileLock

    return SoftFileLock(target.with_name(f".hulldown-{zlib.crc32(os.fsencode(target.name)):08x}.lock"), timeout=10)


def _replace(target: Path, content: bytes) -> None:
    import safer
    from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_exponential

    # On Windows a file cannot be replaced while a virus scanner or a search index has it open.
    denied, pauses = retry_if_exception_type(PermissionError), wait_exponential(0.01, max=0.5)
    for attempt in Retrying(retry=denied, wait=pauses, stop=stop_after_delay(3), reraise=True):
        draft = target.with_name(f".hulldown-{os.urandom(8).hex()}.tmp")
        with attempt, safer.open(target, "wb", temp_file=draft) as file:
            file.write(content)
            file.flush()
            os.fsync(cast(BinaryIO, file))


def cache_folder() -> Path:
    """Where to keep what can be worked out again. It is made if it can be: a cache may fail to be written."""
    chosen = os.environ.get("HULLDOWN_CACHE")
    if not chosen:
        import platformdirs

        chosen = platformdirs.user_cache_dir("hulldown", appauthor=False)
    with contextlib.suppress(OSError):
        os.makedirs(chosen, mode=0o700, exist_ok=True)  # it holds machine code
    return Path(chosen)


def shipped(package: str) -> Path:
    """The folder of the data package "grammars", "schemas" or "rules"."""
    return Path(importlib.import_module(f"hulldown.{package}").__path__[0])
