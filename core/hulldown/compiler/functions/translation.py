"""The Python functions that are being translated, with their names, and the way into any expression of theirs."""

from __future__ import annotations

import ast
import builtins
import inspect
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from types import FunctionType, ModuleType
from typing import Any

from hulldown.compiler.functions.memory import Memory
from hulldown.compiler.functions.values import Int, Packing, Untranslatable, Value, constant
from hulldown.compiler.functions.writer import Writer
from hulldown.language.registry import Registry


@dataclass
class LoopExits:
    breaks: list[set[str]] = field(default_factory=list)  # the names that are set at each `break`
    returns: bool = False


class Frame:
    def __init__(self, function: object) -> None:
        if not isinstance(function, FunctionType):
            name = getattr(function, "__name__", "something")
            raise Untranslatable(f"needs {name}, which is not a plain Python function")
        self.function = function
        self.definition = _definition(function)
        self.line = self.definition.lineno
        self.stores = Counter(each.arg for each in ast.walk(self.definition.args) if isinstance(each, ast.arg))
        self.read: set[str] = set()
        clauses = (node for node in ast.walk(self.definition) if isinstance(node, ast.comprehension))
        own = {name for clause in clauses for name in ast.walk(clause.target)}
        for node in ast.walk(self.definition):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                self.read.add(node.id)
            elif isinstance(node, ast.Name) and node not in own:
                self.stores[node.id] += 1
            elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
                self.read.add(node.target.id)
            elif isinstance(node, ast.Yield | ast.YieldFrom | ast.Global | ast.Nonlocal):
                raise Untranslatable(f"needs {function.__name__}, which yields or sets names outside itself")
        self.values: dict[str, Value] = {}
        self.inner: list[dict[str, Value]] = []  # of comprehensions
        self.bound: set[str] | None = set()  # names that are set on every way here; None if there is no way
        self.loops: list[LoopExits] = []
        self.result: list[Value] = []  # its locals, once a `return` has shown the shape
        self.done: Int | None = None  # set by a `return` that has loops to leave

    def is_local(self, name: str) -> bool:
        return name in self.stores or any(name in scope for scope in self.inner)

    def local(self, name: str) -> Value:
        for scope in reversed(self.inner):
            if name in scope:
                return scope[name]
        if self.bound is None or name not in self.bound:
            raise Untranslatable(f"reads {name} where it may not have been set")
        return self.values[name]

    def outer(self, name: str) -> object:
        function = self.function
        if name in function.__code__.co_freevars and function.__closure__:
            return function.__closure__[function.__code__.co_freevars.index(name)].cell_contents
        for names in (function.__globals__, vars(builtins)):
            if name in names:
                return names[name]
        raise Untranslatable(f"uses {name}, which is not defined")

    def hint(self, annotation: ast.expr | None) -> object:
        """What an annotation means, or None: it may use names that only a type checker sees."""
        if annotation is None:
            return None
        text = annotation.value if isinstance(annotation, ast.Constant) else ast.unparse(annotation)
        try:
            return eval(str(text), self.function.__globals__)
        except Exception:
            return None


def match_up(function: Callable[..., Any], given: tuple[Value, ...], named: dict[str, Value]) -> dict[str, Value]:
    """The value of each parameter, in order."""
    signature = inspect.signature(function, follow_wrapped=False)
    try:
        found = signature.bind(*given, **named).arguments
    except TypeError as error:
        raise Untranslatable(f"has arguments that do not suit {function.__name__} ({error})") from None
    parameters = signature.parameters.items()
    return {name: found[name] if name in found else constant(each.default) for name, each in parameters}


def meet(*ways: set[str] | None) -> set[str] | None:
    live = [way for way in ways if way is not None]
    return set.intersection(*live) if live else None


def _definition(function: FunctionType) -> ast.FunctionDef:
    code = function.__code__
    try:
        lines, first = inspect.getsourcelines(code)
        indented = lines[0][0].isspace()
        module = ast.parse("".join(["if 1:\n", *lines] if indented else lines))
    except (OSError, SyntaxError):
        raise Untranslatable(f"needs the source of {function.__name__}, which cannot be found") from None
    ast.increment_lineno(module, first - 2 if indented else first - 1)
    node = module.body[0]
    node = node.body[0] if isinstance(node, ast.If) else node
    if not isinstance(node, ast.FunctionDef) or node.name != code.co_name:
        raise Untranslatable(f"needs {function.__name__}, which is not written with a plain def")
    if node.args.vararg or node.args.kwarg:
        raise Untranslatable(f"needs {function.__name__}, which takes any number of arguments")
    return node


class Translation:
    """One hook as it is written out. `frames` has the hook's own, then one for each call that is being inlined."""

    def __init__(self, out: Writer, gives: Packing) -> None:
        self.out, self.gives = out, gives
        self.memory = Memory(out)
        self.frames: list[Frame] = []

    @property
    def frame(self) -> Frame:
        return self.frames[-1]


translates = Registry[Callable[[Translation, Any], Value]]()


def evaluate(tr: Translation, node: ast.expr) -> Value:
    if (found := outer(tr, node)) is not None:
        return constant(found)
    if type(node) not in translates:
        raise unsupported(node)
    return translates[type(node)](tr, node)


def outer(tr: Translation, node: ast.expr) -> object:
    """The Python object that a name from outside the function stands for, or None."""
    if isinstance(node, ast.Name) and not tr.frame.is_local(node.id):
        return tr.frame.outer(node.id)
    if isinstance(node, ast.Attribute) and isinstance(module := outer(tr, node.value), ModuleType):
        return getattr(module, node.attr, None)
    return None


def unsupported(node: ast.AST) -> Untranslatable:
    return Untranslatable(f"uses `{ast.unparse(node).splitlines()[0]}`, which only Python can run")
