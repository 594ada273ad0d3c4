"""What each part of the translator is given, and the way from any expression to the function for its kind."""

from __future__ import annotations

import ast
from collections.abc import Callable
from types import ModuleType
from typing import Any, TypeVar

from hulldown.compiler.functions.frames import Frame
from hulldown.compiler.functions.memory import Memory
from hulldown.compiler.functions.values import Packing, Untranslatable, Value, constant
from hulldown.compiler.functions.writer import Writer


class Translation:
    """One hook as it is written out. `frames` has the hook's own, then one for each call that is being inlined."""

    def __init__(self, out: Writer, gives: Packing) -> None:
        self.out, self.gives = out, gives
        self.memory = Memory(out)
        self.frames: list[Frame] = []

    @property
    def frame(self) -> Frame:
        return self.frames[-1]


_Translator = Callable[[Translation, Any], Value]
_Function = TypeVar("_Function", bound=_Translator)
_TRANSLATORS: dict[type[ast.expr], _Translator] = {}


def translates(kind: type[ast.expr]) -> Callable[[_Function], _Function]:
    def enter(function: _Function) -> _Function:
        _TRANSLATORS[kind] = function
        return function

    return enter


def evaluate(tr: Translation, node: ast.expr) -> Value:
    if (found := outer(tr, node)) is not None:
        return constant(found)
    if type(node) not in _TRANSLATORS:
        raise unsupported(node)
    return _TRANSLATORS[type(node)](tr, node)


def outer(tr: Translation, node: ast.expr) -> object:
    """The Python object that a name from outside the function stands for, or None."""
    if isinstance(node, ast.Name) and not tr.frame.is_local(node.id):
        return tr.frame.outer(node.id)
    if isinstance(node, ast.Attribute) and isinstance(module := outer(tr, node.value), ModuleType):
        return getattr(module, node.attr, None)
    return None


def unsupported(node: ast.AST) -> Untranslatable:
    return Untranslatable(f"uses `{ast.unparse(node).splitlines()[0]}`, which only Python can run")
