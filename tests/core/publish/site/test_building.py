"""What `publish` writes. These sites take Pyodide from its CDN, so they are only read, and never run."""

import hashlib
import io
import json
import re
import shutil
import sys
import tarfile
from importlib import metadata
from pathlib import Path

import pytest

import hulldown
from hulldown.frontends.cli import main
from hulldown.play.plugins.catalogue import discover
from hulldown.publish.site import archive, runtime
from hulldown.publish.site.edition import Edition

SAMPLES = Path(__file__).parents[3] / "samples"


@pytest.fixture(autouse=True)
def nothing_cached(monkeypatch):
    monkeypatch.setattr(runtime, "cached", lambda: None)


@pytest.fixture
def no_python(monkeypatch):
    """Packing it is most of the work."""
    monkeypatch.setattr(archive, "core", dict)
    monkeypatch.setattr(archive, "licences", lambda files: "")


def publish(folder, *rules, **more):
    return hulldown.publish(hulldown.load(*rules), folder, seconds=0, **more)


def packed_in(folder):
    (path,) = folder.glob("hulldown/game-*.bin")
    with tarfile.open(fileobj=io.BytesIO(path.read_bytes())) as tar:
        return {member.name: tar.extractfile(member).read() for member in tar}


def refused(work):
    with pytest.raises(hulldown.RulesError) as caught:
        work()
    return caught.value.problems[0]


def test_the_verb_writes_a_site_that_asks_only_pyodides_own_cdn(tmp_path, capsys):
    assert main(["publish", "tactical", "--with", "heads_down", "--out", str(tmp_path), "--seconds=0", "--json"]) == 0
    told = json.loads(capsys.readouterr().out)
    assert {"index.html", "hulldown.js", "hulldown.d.ts", "rules/changes.html"} <= set(told["files"])
    assert told["size"] == sum((tmp_path / name).stat().st_size for name in told["files"])
    texts = [(tmp_path / name).read_text("utf-8") for name in told["files"] if name.endswith((".js", ".html", ".css"))]
    addresses = {found for text in texts for found in re.findall(r'https?://[^"\s]+', text) if "w3.org" not in found}
    home = f"https://cdn.jsdelivr.net/pyodide/v{runtime.VERSION}/full/"
    assert {home, f"{home}pyodide.mjs", f"{home}pyodide.asm.wasm"} <= addresses
    assert all(address.startswith(home) for address in addresses)

    files = packed_in(tmp_path)
    tops = {name.split("/")[0] for name in files if name.endswith(".py")}
    assert tops == {"hulldown", "hulldown_plugins", "lark", "yaml", "pluggy", "fastjsonschema", "safer"}
    assert not [name for name in files if name.endswith(".so") or "tank_war/" in name]
    for library in ("lark", "PyYAML", "pluggy", "fastjsonschema", "safer", "hulldown"):
        assert re.search(
            rf"(?ms)^{library} {metadata.version(library)}\n[^=]*Copyright", files["LICENCES.txt"].decode()
        )
    assert Edition.read(files["edition.json"].decode()).rules.packs == ("heads_down",)


def test_what_is_compiled_beforehand_goes_with_a_site_that_uses_the_cdn(tmp_path, monkeypatch, no_python):
    monkeypatch.setattr(runtime, "cached", lambda: dict.fromkeys(runtime.NEEDED, b"as fetched"))
    monkeypatch.setattr(runtime, "bytecode", lambda *_: {runtime.STDLIB: b"compiled"})
    site = publish(tmp_path, "pig")
    where = json.loads(re.search("{.*}", (tmp_path / "hulldown/published.js").read_text())[0])
    assert (where["runtime"], (tmp_path / "hulldown" / where["stdlib"]).read_bytes()) == (runtime.CDN, b"compiled")
    assert b"as fetched" not in [(tmp_path / name).read_bytes() for name in site.files]


def test_ones_own_game_goes_whole_and_without_its_paths(tmp_path, no_python):
    home = tmp_path / "private"
    (home / "scenarios").mkdir(parents=True)
    (home / "mine.rules").write_text((SAMPLES / "convoy/convoy.rules").read_text().replace('game "', 'game "<b>$x', 1))
    game = hulldown.load(home / "mine.rules")
    for name in ("road.yaml", "guards.yaml", "raiders.yaml"):
        (home / name).write_text((SAMPLES / "convoy" / name).read_text().replace("game: convoy", "game: mine"))
    site = hulldown.publish(game, tmp_path / "site", scenario=home / "road.yaml", seconds=0)
    written = packed_in(site.folder)["edition.json"].decode()
    edition = Edition.read(written)
    assert edition.rules.start(edition.scenario(None), seed=3).view() == game.start(home / "road.yaml", seed=3).view()
    pages = "".join(path.read_text("utf-8") for path in site.folder.rglob("*.html"))
    assert "private" not in written + pages
    assert ("&lt;b&gt;$x" in pages, "<b>$x" in pages) == (True, False)


def test_publishing_again_replaces_only_what_it_wrote(tmp_path, no_python):
    theirs = {"mine.html": "mine", "package.json": "{}", "rules/mine.html": "too"}
    (tmp_path / "rules").mkdir()
    for name, text in theirs.items():
        (tmp_path / name).write_text(text)
    publish(tmp_path, "tactical", "heads_down")
    site = publish(tmp_path, "pig")
    found = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("[!.]*") if path.is_file()}
    assert found == {*site.files, *theirs}
    assert {name: (tmp_path / name).read_text() for name in theirs} == theirs

    (tmp_path / "hulldown/site.css").write_text("my colours")
    before = (tmp_path / "index.html").read_bytes()
    assert "has been changed since it was published" in refused(lambda: publish(tmp_path, "tic_tac_toe")).message
    assert (tmp_path / "index.html").read_bytes() == before
    publish(tmp_path, "tic_tac_toe", force=True)
    assert (tmp_path / "hulldown/site.css").read_text() != "my colours"


def test_another_page_or_a_file_is_not_written_over(tmp_path):
    (tmp_path / "index.html").write_text("the club's")
    assert "was not written by publish" in refused(lambda: publish(tmp_path, "pig")).message
    assert refused(lambda: publish(tmp_path / "index.html", "pig")).code == "not-a-folder"
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the club's"]


def test_a_record_of_version_1_is_heeded_but_only_inside_its_folder(tmp_path, no_python):
    (folder := tmp_path / "site").mkdir()
    files = {name: [hashlib.sha256(b"old").hexdigest()] for name in ("index.html", "stale.js", "../outside.js")}
    for name in files:
        (folder / name).write_text("old")
    (folder / ".hulldown-site.json").write_text(json.dumps({"format": "hulldown-site", "version": 1, "files": files}))
    publish(folder, "pig")
    assert [(folder / name).exists() for name in files] == [True, False, True]


def test_offline_says_what_to_install_and_takes_no_other_package(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    assert "install Node.js" in refused(lambda: publish(tmp_path, "pig", offline=True)).hint
    monkeypatch.setattr(shutil, "which", lambda name: name)
    monkeypatch.setattr(runtime, "_run", lambda _, folder: Path(folder, "other.tgz").write_text("other") and "")
    assert "not the published package" in refused(lambda: publish(tmp_path, "pig", offline=True)).message
    assert not list(tmp_path.iterdir())


def test_a_plugin_goes_with_its_files_and_imports_unless_they_are_compiled(tmp_path, monkeypatch):
    plugin = "import hulldown, pathlib, rulers\n@hulldown.hookimpl\ndef hulldown_rule_files():\n"
    files = {
        "skirmish.py": plugin + "    return [pathlib.Path(__file__).with_name('skirmish.rules')]\n",
        "skirmish.rules": 'game "Skirmish"\n',
        "rulers/__init__.py": "",
        "diary.txt": "",
        "skirmish-1.dist-info/METADATA": "Name: skirmish\nVersion: 1\n",
        "skirmish-1.dist-info/entry_points.txt": "[hulldown]\nskirmish = skirmish\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(archive, "discover", discover.__wrapped__)
    try:
        assert set(archive.game("skirmish")) & set(files) == {"skirmish.py", "skirmish.rules", "rulers/__init__.py"}
        (tmp_path / "rulers/fast.so").touch()
        assert "fast.so, which is compiled" in refused(lambda: archive.game("skirmish")).message
    finally:
        del sys.modules["skirmish"], sys.modules["rulers"]
