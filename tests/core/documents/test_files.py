import errno
import os
import random
import unicodedata
from pathlib import Path

import pytest

from hulldown.compiler.engines import cache
from hulldown.documents.files import LARGEST_FILE, cache_folder, decode, read_text, shipped, write_atomically
from hulldown.documents.problems import RulesError

TEXT = 'rule "Brûlé":\n    the tank’s range\n'


def refused(call, *arguments):
    with pytest.raises(RulesError) as caught:
        call(*arguments)
    (problem,) = caught.value.problems
    assert problem.file == str(arguments[0])
    assert problem.hint
    return problem


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_every_way_of_saving_reads_alike(tmp_path, encoding, newline):
    path = tmp_path / "a.rules"
    path.write_bytes(TEXT.replace("\n", newline).replace(" ", "\xa0").encode(encoding))
    assert read_text(path) == TEXT


@pytest.mark.parametrize("text", [TEXT, ""])
def test_accents_are_composed(tmp_path, text):
    path = tmp_path / "a.rules"
    path.write_bytes(unicodedata.normalize("NFD", text).encode())
    assert read_text(path) == text


@pytest.mark.parametrize("typed", ["heads_dwon.rules", "Heads_Down.rule", "heads_down"])
def test_a_missing_file_suggests_its_neighbour(tmp_path, typed):
    (tmp_path / "heads_down.rules").touch()
    problem = refused(read_text, tmp_path / typed)
    assert (problem.message, problem.hint) == (
        "there is no such file",
        f"did you mean {tmp_path / 'heads_down.rules'}?",
    )


def test_a_shared_ending_is_no_likeness(tmp_path):
    (tmp_path / "ab.rules").touch()
    assert "did you mean" not in refused(read_text, tmp_path / "xy.rules").hint
    assert "no folder" in refused(read_text, tmp_path / "lost" / "ab.rules").hint


@pytest.mark.parametrize(
    "content", [b"\x89PNG\r\n\x1a\n\0\0", b"PK\x03\x04", b"{\\rtf1 rule}", bytes(64), b"\xff\xfea"]
)
def test_what_is_not_text_is_refused(tmp_path, content):
    (tmp_path / "a").write_bytes(content)
    assert refused(read_text, tmp_path / "a").message == "this is not a plain text file"


def test_folders_and_large_files_are_refused(tmp_path):
    assert "is a folder" in refused(read_text, tmp_path).message
    path = tmp_path / "a"
    path.write_bytes(b"a" * LARGEST_FILE)
    assert len(read_text(path)) == LARGEST_FILE
    path.write_bytes(b"a" * (LARGEST_FILE + 1))
    assert "limit of 5 MB" in refused(read_text, path).message


def failing(code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    return fail


def test_an_unreadable_file_says_why(tmp_path, monkeypatch):
    (tmp_path / "a").touch()
    monkeypatch.setattr(Path, "open", failing(errno.EACCES))
    assert refused(read_text, tmp_path / "a").message == "this file cannot be read: permission denied"


@pytest.mark.skipif(os.name == "nt", reason="these are POSIX's links and permissions")
def test_writing_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    write_atomically(real, "old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_atomically(link, TEXT)
    assert (real.read_bytes(), real.stat().st_mode & 0o777, link.is_symlink()) == (TEXT.encode(), 0o640, True)


@pytest.mark.parametrize("stage", ["fsync", "replace"])
def test_a_failed_write_leaves_only_the_old_file(tmp_path, monkeypatch, stage):
    path = tmp_path / "battle.json"
    path.write_text("old")
    monkeypatch.setattr(os, stage, failing(errno.ENOSPC))
    assert "no space left" in refused(write_atomically, path, "new").message
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_writing_to_a_folder_or_into_a_missing_one(tmp_path):
    assert "it is a folder" in refused(write_atomically, tmp_path, "").message
    assert "there is no folder" in refused(write_atomically, tmp_path / "lost" / "a", "").message


def test_the_cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HULLDOWN_CACHE", str(tmp_path / "mine"))
    assert cache_folder() == tmp_path / "mine"
    monkeypatch.delenv("HULLDOWN_CACHE")
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda name, **_: str(tmp_path / name))
    assert cache_folder() == tmp_path / "hulldown"
    assert cache_folder().is_dir()


def test_modules_and_the_grammar_share_the_one_folder(tmp_path, monkeypatch):
    """On Windows an author's name would add a level, and so make a second folder."""
    monkeypatch.delenv("HULLDOWN_CACHE", raising=False)
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda name, appauthor=None: str(tmp_path / f"{appauthor}"))
    cache.store(cache.key(b"a"), b"code")
    assert [path.parent for path in tmp_path.rglob("*.module")] == [cache_folder()] == [tmp_path / "False"]


@pytest.mark.parametrize("package", ["grammars", "schemas", "rules"])
def test_shipped_folders(package):
    assert shipped(package).is_dir()
    assert shipped(package).name == package


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_signs_and_accents_anywhere_are_not_taken_for_another_encoding(encoding):
    chance, whole = random.Random(1), (shipped("rules") / "tactical" / "dig_in.rules").read_text(encoding="utf-8")
    signs = ["é", "’", "“x”", "½", "°", "×", "–", "…", "ß", "€", "Å", "™", "±", "§"]
    for _ in range(60):
        text = whole[: chance.randrange(30, len(whole))]
        for _ in range(chance.choice([1, 1, 2, 9])):
            at = chance.randrange(len(text))
            text = f"{text[:at]} {chance.choice(signs)} {text[at:]}"
        assert decode(text.encode(encoding), "a.rules") == text


@pytest.mark.parametrize("text", ["a: 1\n", TEXT * 9])
def test_a_closing_ctrl_z_is_dropped(text):
    assert decode(f"{text}\x1a".encode(), "a") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", ["a: 1", "# coding: utf-8\né", '<meta charset="cp1252">é', "1+AGE- ~{a~}"])
def test_neither_brevity_nor_what_a_file_says_of_itself_misleads(text, encoding):
    assert decode(text.encode(encoding), "a") == text
