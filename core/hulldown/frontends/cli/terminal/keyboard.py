"""Lines from a person or from a pipe."""

from __future__ import annotations

import sys
from contextlib import suppress
from importlib import import_module

from hulldown.frontends.cli import common


def attended() -> bool:
    """Whether someone is typing, so that it makes sense to wait for them."""
    return sys.stdin is not None and sys.stdin.isatty()


def ask(prompt: str) -> str:
    """Raises EOFError at the end of input. Piped lines are echoed, so that the output reads like a session."""
    if attended():
        with suppress(ImportError):
            import_module("readline")  # gives input() editing, and a history that can be wiped; pyreadline3 on Windows
        with suppress(UnicodeDecodeError):
            return input(common.one_line(prompt)).strip()
        return ""
    while line := sys.stdin.readline() if sys.stdin else "":
        if text := line.partition("#")[0].strip().lstrip("\ufeff"):
            common.say(prompt + text)
            return text
    raise EOFError


def hand_over(side: str) -> None:
    """Wipe the screen, its scrollback and the typing history, and wait for the next player."""
    if sys.stdout.isatty():
        import colorama

        colorama.just_fix_windows_console()  # an older console must be told to obey these codes
        print("\033[2J\033[3J\033[H", end="", flush=True)
    if readline := sys.modules.get("readline"):
        readline.clear_history()
    common.say(f"\nHand the keyboard to {side}. Everyone else, look away.", "bold")
    if attended():
        ask(f"Press Enter when only {side} can see the screen. ")
