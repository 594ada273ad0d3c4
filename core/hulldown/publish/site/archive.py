"""The Python that a site runs: this package, its pure libraries, and the game's plugin."""

from __future__ import annotations

import ast
import gzip
import io
import re
import sys
import tarfile
from collections.abc import Iterable, Iterator
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from hulldown.documents.files import read_text, shipped
from hulldown.documents.problems import Span, refusal
from hulldown.language.syntax.grammar import grammar
from hulldown.play.plugins.catalogue import GROUP, discover
from hulldown.publish.site.runtime import Files

LIBRARIES = ("fastjsonschema", "lark", "pluggy", "safer", "yaml")
PACKAGE = Path(__file__).parents[2]

_LEFT_OUT = re.compile(r"frontends/(cli|http|lsp|web)/|testing/|frontends/.*\.(js|ts|html|css)$")
_COMPILED = (".so", ".pyd", ".dylib", ".dll")
_READ = (".rules", ".yaml", ".yml", ".json", ".csv", ".tsv")
_LICENCE = r"(^|-info/.*)(LICEN[CS]E|COPYING|NOTICE)"  # a checkout has it at the top


def core() -> dict[str, bytes]:
    """What is the same for every game."""
    files = {f"hulldown/{name}": path for name, path in _under(PACKAGE) if not _LEFT_OUT.match(name)}
    for folder in ("grammars", "schemas"):
        files |= {f"hulldown/{folder}/{name}": path for name, path in _under(shipped(folder))}
    for library in LIBRARIES:
        files |= {name: path for name, path in _module(library).items() if path.suffix not in _COMPILED}
    return {name: path.read_bytes() for name, path in files.items()}


def parser_table() -> Files:
    """For the cache."""
    grammar().lark.save(table := io.BytesIO())
    return {grammar().cache_name: table.getvalue()}


def game(name: str) -> dict[str, bytes]:
    """Its plugin, if it has one, and the shipped rules that can go with it. Raises RulesError."""
    wanted = (f"{name}/", f"classics/{name}.rules", "parts/", "recipes/")
    files = {f"hulldown/rules/{it}": path for it, path in _under(shipped("rules")) if it.startswith(wanted)}
    made = {}
    if name in discover().games:
        point = min(metadata.entry_points(group=GROUP, name=name), key=lambda point: point.value)
        files |= _plugin(name, point.module)
        made[f"{name}-0.dist-info/entry_points.txt"] = f"[{GROUP}]\n{name} = {point.value}\n".encode()
        made[f"{name}-0.dist-info/METADATA"] = f"Name: {name}\nVersion: 0\n".encode()
    return {name: _content(path) for name, path in files.items()} | made


def _content(path: Path) -> bytes:
    """A browser reads only UTF-8."""
    raw = path.read_bytes()
    return read_text(path).encode() if path.suffix in _READ and raw.decode(errors="ignore").encode() != raw else raw


def _plugin(name: str, module: str) -> dict[str, Path]:
    """With the files that its hooks name, and whatever it imports that a browser lacks."""
    files = _module(module)
    entry, path = next(iter(files.items()))
    root, catalogue = path.parents[min(entry.count("/"), len(path.parents) - 1)], discover()
    if "/" not in entry:  # a lone module, whose files lie beside it
        named = (catalogue.scenarios(name), catalogue.armies(name), catalogue.campaigns(name), catalogue.packs(name))
        paths = (*catalogue.rule_files(name), *(path for each in named for path in each.values()))
        files |= {path.relative_to(root).as_posix(): path for path in paths if path.is_relative_to(root)}
    pending = list(files.values())
    for path in pending:  # which grows
        if path.suffix in _COMPILED:
            message = f"the plugin {name} needs {path.name}, which is compiled, and so cannot run in a browser"
            raise refusal("compiled-plugin", Span(str(path)), message, "keep the plugin's functions to plain Python")
        for imported in _imports(path) if path.suffix == ".py" else ():
            new = {name: path for name, path in _module(imported).items() if name not in files}
            files |= new
            pending += new.values()
    return files


def _imports(path: Path) -> Iterator[str]:
    """Those that are made on loading it."""
    for node in ast.parse(path.read_bytes()).body:
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom) and not node.level:
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        yield from (it for it in names if it.split(".")[0] not in (*sys.stdlib_module_names, *LIBRARIES, "hulldown"))


def _module(name: str) -> dict[str, Path]:
    """The files of the outermost package or module of that name that is more than a namespace."""
    parts = name.split(".")
    for depth in range(1, len(parts) + 1):
        if not (spec := find_spec(".".join(parts[:depth]))):
            break
        if spec.origin and spec.submodule_search_locations:
            return {"/".join((*parts[:depth], name)): path for name, path in _under(Path(spec.origin).parent)}
        if spec.origin:
            return {"/".join((*parts[: depth - 1], Path(spec.origin).name)): Path(spec.origin)}
    return {}


def _under(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(part.startswith((".", "__py")) for part in name.parts):
            yield name.as_posix(), path


def licences(files: Iterable[str]) -> str:
    """Those of the distributions that the files come from."""
    owners, tops = metadata.packages_distributions(), {name.split("/")[0].removesuffix(".py") for name in files}
    texts = []
    for name in sorted({"hulldown", *(owner for top in tops for owner in owners.get(top, ()))}, key=str.lower):
        distribution = metadata.distribution(name)
        found = (it for it in distribution.files or () if re.search(_LICENCE, str(it)))
        texts.append("\n\n".join([f"{name} {distribution.version}", *(file.read_text("utf-8") for file in found)]))
    return f"\n\n{'=' * 79}\n".join(texts)


def packed(files: Files) -> bytes:
    """A tar, gzipped. The same files give the same bytes, so a visitor fetches them only once."""
    with tarfile.open(fileobj=(whole := io.BytesIO()), mode="w", format=tarfile.GNU_FORMAT, encoding="utf-8") as tar:
        for name in sorted(files, key=lambda name: (Path(name).suffix, name)):
            (member := tarfile.TarInfo(name)).size = len(files[name])
            tar.addfile(member, io.BytesIO(files[name]))
    return gzip.compress(whole.getvalue(), 6, mtime=0)
