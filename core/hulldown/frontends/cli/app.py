"""Finds the verbs, runs one, and turns whatever happens into an exit status.

A module of `verbs` offers verbs by listing them in `COMMANDS`: a mapping from each verb to a function or a Typer
app, or a sequence of functions and apps named after their verbs.
"""

from __future__ import annotations

import atexit
import gc
import io
import os
import pkgutil
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Annotated

import typer

import hulldown
from hulldown.frontends.cli import common, usage, verbs

Command = Callable[..., object] | typer.Typer

# The order in the help.
VERBS = (
    *("list", "new", "check", "test", "odds", "matchups", "simulate", "compare", "fair", "price"),
    *("play", "replay", "campaign", "rulebook", "roster", "publish", "export", "serve", "lsp"),
)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own. Returns the exit status, and raises nothing."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    if arguments is None:
        gc.set_threshold(400_000)  # start-up makes many objects and little garbage
        atexit.register(gc.freeze)  # nor need they be swept on the way out
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = _run(words, own=arguments is None)
        if not sys.stdout.closed:  # as the language server leaves it
            sys.stdout.flush()
    except BrokenPipeError:
        _abandon_output()
        return common.PROBLEM
    except KeyboardInterrupt:
        return common.INTERRUPTED
    except OSError as fault:
        common.complain(f"error: the output cannot be written: {fault.strerror}")
        _abandon_output()
        return common.PROBLEM
    return status


def _run(words: list[str], own: bool) -> int:
    try:
        # Typer expands *.rules on Windows, whose shells do not, but only if it is left to find the words itself.
        build(words[0] if words else "")(None if own else words, prog_name="hulldown")
    except SystemExit as ending:
        if isinstance(ending.code, str):
            common.complain(ending.code)
            return common.PROBLEM
        return ending.code or 0
    except BrokenPipeError:
        raise
    except Exception as fault:
        problems = _problems(fault)
        if os.environ.get("HULLDOWN_DEBUG") and any(problem.code == "internal" for problem in problems):
            raise
        common.report(problems, as_json="--json" in words)
        return common.PROBLEM
    return 0


def _problems(fault: Exception) -> list[hulldown.Problem]:
    if isinstance(fault, hulldown.RulesError):
        return fault.problems
    if isinstance(fault, hulldown.IllegalChoice):
        refusal = fault.refusal
        hint = f'the rule that refuses it is "{refusal.rule}"' if refusal.file else ""
        return [hulldown.Problem("error", "illegal-choice", refusal.file, refusal.line, 0, refusal.message, hint)]
    if isinstance(fault, OSError):
        return [common.problem("system", fault.strerror or str(fault), file=str(fault.filename or ""))]
    hint = "this is a fault in Hulldown or a plugin, not in your files; set HULLDOWN_DEBUG=1 to see where"
    return [common.problem("internal", f"{type(fault).__name__}: {fault}", hint)]


def _abandon_output() -> None:
    """Python flushes standard output as it ends, and would complain a second time."""
    try:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (OSError, ValueError):
        return


def build(verb: str = "") -> typer.Typer:
    """The app, with at least `verb` if there is such a verb, and else with all."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    app.callback()(_hulldown)
    commands = _find(verb)
    for name in dict.fromkeys([*(name for name in VERBS if name in commands), *commands]):
        if isinstance(command := commands[name], typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name, cls=usage.Verb)(command)
    return app


def _find(verb: str) -> dict[str, Command]:
    names = [module.name for module in pkgutil.iter_modules(verbs.__path__)]
    commands: dict[str, Command] = {}
    broken = []
    for name in sorted(names, key=lambda name: name != verb.replace("-", "_")):
        if verb in commands:
            break
        if not name.startswith("_"):
            try:
                commands |= _offered(name)
            except ImportError as fault:  # a verb that lacks a library must not take the others with it
                broken.append(f"warning: the verbs in {name}.py are left out: {fault}")
    if verb not in commands:
        for warning in broken:
            common.complain(warning)
    return commands


def _offered(name: str) -> dict[str, Command]:
    listed = import_module(f"{verbs.__name__}.{name}").COMMANDS
    if isinstance(listed, Mapping):
        return dict(listed)
    return {
        (command.info.name or name if isinstance(command, typer.Typer) else command.__name__).replace("_", "-"): command
        for command in listed
    }


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        common.say(f"hulldown {version('hulldown')}")
        raise typer.Exit


def _hulldown(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Write a house rule for a tabletop wargame, see what it does, and play it.

    Begin with: hulldown list
    """
