"""Pyodide: where a site gets it, the copy in the cache, and the bytecode that it compiles for a quick start."""

from __future__ import annotations

import base64
import hashlib
import io
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from hulldown.compiler.engines import cache as disk
from hulldown.documents.problems import Span, refusal

VERSION = "0.29.5"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
LOADER, STDLIB = "pyodide.mjs", "python_stdlib.zip"
NOTICE = f"""Pyodide {VERSION} is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide
It holds Python, which is under the PSF License: https://docs.python.org/3/license.html
Of its standard library, some modules are here as bytecode, and some are left out."""

Files = Mapping[str, bytes]

_SHA512 = "TkYrUv9m8QmfImADKRmpwZulL48E0uUaBSO+dvRQKyAJc0qh9gu7jn8btyHPh3NZm1r2IH2YrJhIr7Q2B9urAw=="
NEEDED = (LOADER, STDLIB, "pyodide.asm.js", "pyodide.asm.wasm", "pyodide-lock.json")
_KEY = disk.key(b"pyodide", _SHA512.encode())
_PATIENCE = 600  # seconds
_OR_ELSE = "or leave out --offline"


def cached() -> Files | None:
    return _unpacked(package) if (package := disk.load(_KEY)) else None


def fetched() -> Files:
    """Raises RulesError."""
    if found := cached():
        return found
    if not (npm := shutil.which("npm")):
        hint = f"install Node.js, which comes with npm, from https://nodejs.org; {_OR_ELSE}"
        raise refusal("missing-npm", Span(), "npm is needed to fetch the browser's Python, and is not installed", hint)
    with tempfile.TemporaryDirectory() as folder:
        trouble = _run([npm, "pack", f"pyodide@{VERSION}", "--loglevel=error"], folder)
        package = next((path.read_bytes() for path in Path(folder).glob("*.tgz")), b"")
    if base64.b64encode(hashlib.sha512(package).digest()).decode() != _SHA512:
        message = f"npm could not fetch Pyodide {VERSION}: {trouble or 'what it gave is not the published package'}"
        raise refusal("fetch-failed", Span(), message, f"check the network and try again, {_OR_ELSE}")
    disk.store(_KEY, package)
    return _unpacked(package)


def _unpacked(package: bytes) -> Files:
    with tarfile.open(fileobj=io.BytesIO(package)) as archive:
        members = ((Path(member.name).name, archive.extractfile(member)) for member in archive)
        return {name: file.read() for name, file in members if file and name in NEEDED}


def _run(command: list[str], folder: str) -> str:
    """What went wrong, if anything."""
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, stdin=subprocess.DEVNULL, timeout=_PATIENCE)
    except (OSError, subprocess.TimeoutExpired) as fault:
        return str(fault)
    said = " ".join(done.stderr.decode(errors="replace").split())[:300]
    return (said or f"it ended with status {done.returncode}") if done.returncode else ""


def bytecode(runtime: Files, package: Files) -> Files:
    """The package's modules compiled, and a STDLIB in which what it uses is compiled. Only Pyodide can make them.

    They only save time, so there are none if Node cannot be run.
    """
    script = Path(__file__).with_name("bytecode.js").read_bytes()
    key = disk.key(
        _KEY.encode(), script, *(part for name in sorted(package) for part in (name.encode(), package[name]))
    )
    if (kept := disk.load(key)) is None:
        if not (node := shutil.which("node")):
            return {}
        with tempfile.TemporaryDirectory() as folder:
            files = {**runtime, "bytecode.mjs": script, **{f"site/{name}": it for name, it in package.items()}}
            for name, content in files.items():
                (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            if _run([node, "bytecode.mjs"], folder):
                return {}
            disk.store(key, kept := Path(folder, "bytecode.zip").read_bytes())
    with zipfile.ZipFile(io.BytesIO(kept)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
