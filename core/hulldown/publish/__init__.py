"""Reports, pictures and sites. The public function `hulldown.publish` has this name too, so the package stands in."""

import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any


class _Callable(ModuleType):
    @property
    def __wrapped__(self) -> Callable[..., Any]:
        function: Callable[..., Any] = import_module("hulldown.publish.site.building").publish
        return function

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self.__wrapped__(*arguments, **named)


sys.modules[__name__].__class__ = _Callable
