"""A file of the wrong kind is named before anything else is asked for, since no further argument would mend it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import typer
from typer.core import TyperCommand

import hulldown

# The verbs that require more than one thing: the name of the first, and how it is opened.
_OPENERS: dict[str, tuple[str, Callable[[str], object]]] = {
    "rulebook": ("rules", lambda rules: hulldown.load(rules)),
    "roster": ("rules", lambda rules: hulldown.load(rules)),
    "odds": ("rules", lambda rules: _rules_or_save(rules)),
    "start": ("plan", lambda plan: hulldown.Campaign.start(plan)),
    "train": ("file", lambda file: hulldown.Campaign.open(file)),
}


class Verb(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except typer.BadParameter as fault:
            if fault.param and fault.param.required and self.name in _OPENERS:
                first, opener = _OPENERS[self.name]
                if ctx.params.get(first):
                    must_suit(opener, str(ctx.params[first]))
            raise


def must_suit(opener: Callable[[str], object], file: str) -> None:
    """Raises RulesError if the file is of another kind than `opener` takes, and for no other fault."""
    try:
        opener(file)
    except hulldown.RulesError as fault:
        if any(problem.severity == "error" and problem.code == "wrong-file" for problem in fault.problems):
            raise


def _rules_or_save(name: str) -> object:
    from hulldown.frontends.cli.terminal.saving import is_save

    return is_save(name) or hulldown.load(name)
