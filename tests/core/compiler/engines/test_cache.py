import ast
import os

import pytest
import wasmtime

from hulldown.compiler.engines import cache
from hulldown.compiler.engines.wasm import WasmEngine, engine, fingerprint
from hulldown.compiler.ir.program import Program


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HULLDOWN_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def answer(number, cell=0):
    function = ast.parse(f"def f(i): return {number} + T[i]").body[0]
    return WasmEngine(Program({"f": function}, tables={"T": [cell]})).machine().call("f", 0)


def test_a_program_is_compiled_once(monkeypatch):
    assert answer(1) == 1
    monkeypatch.delattr(wasmtime.Module, "serialize")
    monkeypatch.delattr(engine, "translate")
    assert answer(1) == 1


def test_other_code_tables_or_wasmtime_are_other_entries(folder, monkeypatch):
    assert [answer(1), answer(2), answer(1, cell=5)] == [1, 2, 6]
    monkeypatch.setattr("importlib.metadata.version", lambda name: "0.0")
    assert answer(1) == 1
    assert len(list(folder.iterdir())) == 4


def test_another_translator_has_other_entries(folder, monkeypatch):
    answer(1)
    monkeypatch.setattr(fingerprint, "_translator_source", lambda: [b"a later one"])
    assert answer(1) == 1
    assert len(list(folder.iterdir())) == 2


def test_programs_that_differ_only_in_their_shape_or_entries_are_other_entries(folder):
    def machine(source, entries=None):
        return WasmEngine(Program({each.name: each for each in ast.parse(source).body}), entries).machine()

    assert machine("def f(a, b): return a - b").call("f", 5, 3) == 2
    assert machine("def f(b, a): return a - b").call("f", 5, 3) == -2
    assert machine("def f(a, b): return a + b").call("f", 5, 3) == 8
    assert machine("def f(a):\n if a:\n  a = 1\n  a = 2\n return a").call("f", 0) == 0
    assert machine("def f(a):\n if a:\n  a = 1\n a = 2\n return a").call("f", 0) == 2
    both = "def f(): return 1\ndef g(): return 2"
    assert (machine(both, ["f"]).call("f"), machine(both, ["g"]).call("g")) == (1, 2)


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-9], lambda b: b[:99] + bytes([b[99] ^ 1]) + b[100:]])
def test_a_damaged_entry_is_rebuilt(folder, damage):
    answer(1)
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert cache.load(path.stem) is None
    assert answer(1) == 1
    assert cache.load(path.stem)


def test_an_entry_that_wasmtime_refuses_is_rebuilt(folder):
    answer(1)
    (path,) = folder.iterdir()
    cache.store(path.stem, b"for another processor")
    assert answer(1) == 1
    assert cache.load(path.stem) != b"for another processor"


def test_an_unusable_folder_is_done_without(folder):
    folder.write_text("a file is in the way")
    assert answer(1) == 1


def test_the_least_recently_used_go_first_and_other_files_stay(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 2500)
    old, used, new = (cache.key(name) for name in (b"old", b"used", b"new"))
    for second, key in enumerate([used, old]):
        cache.store(key, bytes(1000))
        os.utime(folder / f"{key}.module", (second, second))
    (folder / "notes.module").write_bytes(bytes(5000))
    cache.load(used)
    cache.store(new, bytes(1000))
    assert {path.stem for path in folder.iterdir()} == {used, new, "notes"}


def test_the_default_folder_is_the_users(monkeypatch):
    monkeypatch.delenv("HULLDOWN_CACHE")
    assert "hulldown" in cache.cache_folder().parts
