"""A table of functions that is also the decorator that enters one."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

_Shape = TypeVar("_Shape")
_Function = TypeVar("_Function", bound=Callable[..., Any])


class Registry(dict[object, _Shape]):
    """Its keys are ops, or classes of node."""

    def __call__(self, *keys: object) -> Callable[[_Function], _Function]:
        def enter(function: _Function) -> _Function:
            for key in keys:
                assert key not in self, f"{key} has two functions"
                self[key] = cast(_Shape, function)
            return function

        return enter
