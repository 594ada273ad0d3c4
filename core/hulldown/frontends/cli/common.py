"""What the verbs share: options, loading, output and exit statuses.

A verb lets RulesError, IllegalChoice and OSError go: the app prints them, as JSON if that was asked for, and exits with
status 1. For wrong usage it raises `typer.BadParameter`. Nothing printed through this module is read as Rich markup.
"""

from __future__ import annotations

import json
import os
import re
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

import hulldown
from hulldown.documents.files import write_atomically

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.table import Table

PROBLEM, INTERRUPTED = 1, 130  # Typer ends wrong usage with 2

RulesArgument = Annotated[
    str, typer.Argument(metavar="RULES", help="An installed game, a rule file, a pack of house rules, or an export.")
]
Packs = Annotated[
    list[str] | None,
    typer.Option(
        "--with", metavar="PACK", help="House rules to lay on top: a path or a shipped name. May be repeated."
    ),
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="Choose one of the rules' options. May be repeated."),
]
Scenario = Annotated[
    str | None,
    typer.Option("--scenario", metavar="SCENARIO", help="A path or a shipped name. Without it, the game's default."),
]
Armies = Annotated[
    list[str] | None,
    typer.Option("--army", metavar="SIDE=LIST", help="Give a side another army list. May be repeated."),
]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="The same seed rolls the same dice.")]
# Every verb on RULES takes the same options, so that a script can pass them to all.
IdleSeed = Annotated[int | None, typer.Option("--seed", hidden=True)]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]

_PRINTED = "to print the rules, run: hulldown rulebook RULES --out"
_WRITERS = {
    **dict.fromkeys((".html", ".htm"), f"{_PRINTED} FILE.html"),
    **dict.fromkeys((".md", ".markdown"), f"{_PRINTED} FILE.md"),
    **dict.fromkeys((".pdf", ".docx"), f"{_PRINTED} FILE.html, and open that in a browser"),
    ".json": "for the rules as JSON, run: hulldown export RULES --out FILE.json; other verbs print it with --json",
    ".rules": "to begin a pack of house rules, run: hulldown new GAME FILE.rules",
}
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")  # some turn text round


# Loading


def parse_options(options: Sequence[str] | None) -> dict[str, str]:
    """`NAME=VALUE` words as a mapping. Anything else is wrong usage."""
    return dict(pair(option, "=", "--option", "NAME=VALUE") for option in options or ())


def parse_armies(armies: Sequence[str] | None) -> dict[str, str]:
    """`SIDE=LIST` words as a mapping. Anything else is wrong usage, as is a side that is named twice."""
    lists: dict[str, str] = {}
    for side, army in (pair(each, "=", "--army", "SIDE=LIST") for each in armies or ()):
        if lists.setdefault(side.lower(), army) != army:
            raise typer.BadParameter(f"{side} is given two lists", param_hint="--army")
    return lists


def pair(text: str, joint: str, option: str, form: str) -> tuple[str, str]:
    first, _, second = (part.strip() for part in text.partition(joint))
    if not first or not second:
        raise typer.BadParameter(f"write it as {form}, not {text}", param_hint=option)
    return first, second


def load(rules: str, packs: Sequence[str] | None = None, options: Sequence[str] | None = None) -> hulldown.Rules:
    """The rules that a command line names. Their warnings go to standard error."""
    loaded = hulldown.load(rules, *packs or (), options=parse_options(options))
    print_problems(loaded.warnings)
    return loaded


def start(rules: hulldown.Rules, scenario: str | None, armies: Mapping[str, str] | None = None) -> hulldown.Game:
    """A game to try the scenario with, before bots play it. Its notices go to standard error."""
    game = rules.start(scenario, seed=0, armies=armies)
    print_problems(game.notices)
    return game


def suggest(word: str, known: Iterable[str]) -> str:
    """A hint for a name that is not known."""
    from difflib import get_close_matches

    names = list(known)
    near = get_close_matches(word.lower(), names, n=1, cutoff=0.7)
    return f"did you mean {near[0]}?" if near else f"choose from {', '.join(names)}"


# Output


def console(stderr: bool = False) -> Console:
    """A console on the stream as it is now, which reads no markup and no emoji codes."""
    from rich.console import Console

    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() or "COLUMNS" in os.environ else 120
    return Console(file=stream, width=width, markup=False, emoji=False, highlight=False)


def say(text: str = "", style: str = "", stderr: bool = False) -> None:
    """Print text as it is, never wrapped. Control characters from a file cannot drive the terminal."""
    stream, text = sys.stderr if stderr else sys.stdout, printable(text)
    if style and stream.isatty():
        console(stderr).print(text, style=style, soft_wrap=True)
    else:
        print(text, file=stream, flush=True)


def complain(text: str) -> None:
    say(text, stderr=True)


def printable(text: str) -> str:
    return _CONTROLS.sub("?", text)


def one_line(name: object) -> str:
    """A title or a file's name, which must not pass for a line of the program's own."""
    return printable(str(name)).replace("\n", "?")


def show(renderable: RenderableType) -> None:
    """Print something of Rich's, with no spaces at the ends of its lines."""
    screen = console()
    with screen.capture() as captured:
        screen.print(renderable)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()), flush=True)


def table(*headings: str, rows: Iterable[Iterable[object]] = ()) -> Table:
    """A table with no lines. A heading that starts with > is of a column aligned to the right."""
    from rich.table import Table
    from rich.text import Text

    made = Table(box=None, pad_edge=False, show_header=any(heading.strip(">") for heading in headings))
    for heading in headings:
        made.add_column(Text(heading.lstrip(">")), justify="right" if heading[:1] == ">" else "left", overflow="fold")
    for row in rows:
        made.add_row(*(cell if isinstance(cell, Text) else Text(printable(str(cell))) for cell in row))
    return made


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2), flush=True)


def tell_written(path: Path, as_json: bool, **facts: str) -> None:
    if as_json:
        print_json({"file": str(path), **facts})
    else:
        say(f"Wrote {one_line(path)}.")


def quoted(*paths: str | os.PathLike[str]) -> str:
    """For a command that is suggested. Double quotes are the only ones that sh, cmd and PowerShell all read alike."""
    words = (one_line(Path(path).as_posix()) for path in paths)
    return " ".join(map(_quoted, (f"./{word}" if word.startswith("-") else word for word in words)))


def _quoted(word: str) -> str:
    if re.search(r'[$`!"\\“”„]', word):  # some shell acts on these even between double quotes
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w./:+-]+", word) else f'"{word}"'


def where(file: str, line: int = 0) -> str:
    """`file:line`, with the file relative to the working folder if it is inside it."""
    return one_line(_relative(file, os.getcwd())) + (f":{line}" if line else "")


@cache
def _relative(file: str, folder: str) -> str:
    return str(Path(file).relative_to(folder)) if Path(file).is_relative_to(folder) else file


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[..., None]]:
    """Gives a function to call with how much is done, and the total if that is new. It shows on standard error.

    A terminal gets a bar. A log gets a line every few seconds, and so nothing at all for short work.
    """
    if not sys.stderr.isatty():
        yield _logger(description, total)
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=total)
        yield lambda done, total=None: bar.update(task, completed=done, total=total)


def _logger(description: str, expected: int | None) -> Callable[..., None]:
    from time import monotonic

    last = monotonic()

    def update(done: int, total: int | None = expected) -> None:
        nonlocal last
        if monotonic() - last >= 3:
            last = monotonic()
            complain(f"{description}: {done:,}" + (f" of {total:,}" if total else ""))

    return update


# Problems


def problem(code: str, message: str, hint: str = "", file: str = "") -> hulldown.Problem:
    return hulldown.Problem("error", code, file, 0, 0, message, hint)


def fail(code: str, message: str, hint: str = "", file: str = "") -> NoReturn:
    """End the command with one problem, and exit status 1."""
    raise hulldown.RulesError([problem(code, message, hint, file)])


def print_problems(problems: Iterable[hulldown.Problem], stderr: bool = True) -> None:
    for each in problems:
        first, _, rest = str(each).partition("\n")
        say(first, "bold red" if each.severity == "error" else "bold yellow", stderr)
        if rest:
            say(rest, stderr=stderr)


def report(problems: Sequence[hulldown.Problem], as_json: bool) -> None:
    """Say why a command could not do its work."""
    print_problems(problems)
    if as_json:
        print_json({"problems": [each.to_json() for each in problems]})


def check_ending(path: Path, option: str, *endings: str) -> None:
    """Wrong usage, unless the name suits what is to be written."""
    if path.suffix.lower() not in endings:
        message = f"the file's name must end in {' or '.join(it for it in endings if it not in ('.htm', '.markdown'))}"
        raise typer.BadParameter("; ".join(filter(None, (message, writer_of(path)))), param_hint=option)


def writer_of(path: Path) -> str:
    """What does write files with this ending."""
    return _WRITERS.get(path.suffix.lower(), "")


def warn_of_ending(path: Path, what: str) -> None:
    """JSON is written under any name, but one that promises something else is likely a slip."""
    if path.suffix.lower() != ".json" and (writer := writer_of(path)):
        message = f"this will hold {what} in JSON, whatever its name says"
        print_problems([hulldown.Problem("warning", "wrong-file", str(path), 0, 0, message, writer)])


def write_over(path: Path, text: str, replaceable: Callable[[bytes], bool], refusal: str, hint: str) -> None:
    """Write wholly or not at all, and only over what is `replaceable`, so that `--out README.md` loses nothing."""
    if (old := contents(path)) and not replaceable(old):
        fail("file-exists", refusal, hint, str(path))
    write_atomically(path, text, old)


def contents(path: Path) -> bytes:
    """What a file holds now, so that a later change can be noticed. Whoever reads it in earnest reports any fault."""
    try:
        return path.read_bytes() if path.is_file() else b""
    except (OSError, ValueError):
        return b""
