"""A site that was published uncompiled keeps what Python compiles in one file of the cache, for the next start."""

from __future__ import annotations

import marshal
import os
import sys
from pathlib import Path


class Bytecode:
    """Make it before the rest is imported. Its sources all have one date, so what is kept is never stale."""

    def __init__(self, cache: str) -> None:
        self._kept, self._folder, self._modules = Path(cache, "bytecode.module"), Path("/bytecode"), 0
        self._folder.mkdir()
        sys.dont_write_bytecode, sys.pycache_prefix = False, str(self._folder)
        found = marshal.loads(self._kept.read_bytes()) if self._kept.exists() else {}
        for name, code in found.items():
            os.makedirs(os.path.dirname(name), exist_ok=True)
            Path(name).write_bytes(code)
        self._files = len(found)

    def keep(self) -> None:
        if self._modules != (modules := len(sys.modules)):
            paths, self._modules = list(self._folder.rglob("*.pyc")), modules
            if self._files < len(paths):
                self._kept.write_bytes(marshal.dumps({str(path): path.read_bytes() for path in paths}))
                self._files = len(paths)
