"""The `new` verb."""

import os
from pathlib import Path
from typing import Annotated

import typer

import hulldown
from hulldown.documents.files import write_atomically
from hulldown.frontends.cli import common, usage

_USES = "hulldown new GAME FILE, or: hulldown new --game STARTER FILE, or: hulldown new --plugin NAME [FOLDER]"


def new(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help="An installed game, a game's rule file, or an export.")
    ] = None,
    file: Annotated[Path | None, typer.Argument(metavar="FILE", help="The pack to write, such as club.rules.")] = None,
    plugin: Annotated[
        str | None,
        typer.Option(
            "--plugin", metavar="NAME", help="Write a whole game's package instead: new --plugin NAME [FOLDER]"
        ),
    ] = None,
    starter: Annotated[
        str | None,
        typer.Option("--game", metavar="STARTER", help="Copy a whole small game instead: new --game STARTER FILE"),
    ] = None,
    as_json: common.Json = False,
) -> None:
    """Write a starter pack with a working rule and example, or copy a starter game.

    It never overwrites a file.
    """
    if starter is not None:
        if game is None or file or plugin:
            raise typer.BadParameter(f"write: hulldown new --game {'|'.join(hulldown.starters())} FILE")
        files, advice = _game(starter, Path(game))
    elif plugin is not None and file is None:
        files, advice = _plugin(plugin, Path(game or plugin))
    elif plugin is None and game is not None and file is not None:
        files, advice = _pack(game, file if file.suffix or not file.name else file.with_suffix(".rules"))
    else:
        if plugin is None and game is not None:
            usage.must_suit(hulldown.load, game)
        raise typer.BadParameter(f"write: {_USES}")
    if as_json:
        common.print_json({"files": list(map(str, files))})
    else:
        common.say(advice)


def _plugin(name: str, folder: Path) -> tuple[list[Path], str]:
    from hulldown.frontends.cli.templates.plugin import next_steps, write_plugin

    try:
        return write_plugin(name, folder), next_steps(name, folder)
    except ValueError as fault:
        common.fail("bad-plugin", str(fault))


def _game(starter: str, file: Path) -> tuple[list[Path], str]:
    file = file if file.suffix or not file.name else file.with_suffix(".rules")
    offered = hulldown.starters(file.stem)
    if starter.lower() not in offered:
        common.fail("unknown-starter", f"there is no starter called {starter}", f"choose from {', '.join(offered)}")
    if file.suffix != ".rules":
        common.fail("wrong-file", "a game's name ends in .rules", "try my_game.rules", str(file))
    if file.stem.lower() in hulldown.games():
        common.fail("wrong-file", f"an installed game is called {file.stem}", "choose another name", str(file))
    texts = {file.parent / text.file: text.text for text in offered[starter.lower()]}
    if taken := next((path for path in texts if os.path.lexists(path)), None):
        hint = f"give the game a folder of its own, as in {file.parent / file.stem / file.name}"
        common.fail("file-exists", "this is already there, and is left alone", hint, str(taken))
    for path, text in texts.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as fault:
            common.fail("unwritable-file", f"this folder cannot be made: {fault.strerror}", "", str(path.parent))
        write_atomically(path, text, expected=b"")
    written = "".join(f"\n  {common.one_line(path)}" for path in texts)
    steps = "".join(f"\n  hulldown {verb} {common.quoted(file)}" for verb in ("check", "test", "play", "rulebook"))
    return list(texts), f"Wrote:{written}\nOpen them in any text editor and make the game your own. Then:{steps}"


def _pack(game: str, file: Path) -> tuple[list[Path], str]:
    from hulldown.frontends.cli.templates.house_rule import starter_pack

    if os.path.lexists(file):
        common.fail("file-exists", "this is already there, and is left alone", "choose another name", str(file))
    if file.suffix != ".rules":
        hint = "; ".join(filter(None, (f"try {file.with_suffix('.rules')}", common.writer_of(file))))
        common.fail("wrong-file", "a pack's name ends in .rules", hint, str(file))
    if not file.parent.is_dir():
        common.fail("unwritable-file", f"there is no folder {file.parent}", "make the folder first", str(file))
    rules = common.load(game)
    if rules.packs:
        hint = f"write: hulldown new {common.quoted(rules.name, file)}"
        common.fail("wrong-game", f"{game} is a pack, not a game", hint)
    installed = game.lower() in hulldown.games()
    source = game if os.path.isfile(game) else f"{game}.rules"
    reference = rules.name if installed else f'"{Path(os.path.relpath(source, file.parent)).as_posix()}"'
    if reference.startswith('"../'):
        hint = f"write it beside the game: hulldown new {common.quoted(game, Path(source).with_name(file.name))}"
        common.fail("wrong-file", "a pack cannot name a game that is outside its folder", hint, str(file))
    text = starter_pack(rules, reference, file)
    write_atomically(file, text, expected=b"")
    name = common.quoted(file)
    steps = "".join(f"\n  hulldown {verb} {name}" for verb in ("check", "test", "compare", "play"))
    return [file], f"Wrote {common.one_line(file)}. Open it in any text editor and make it your own. Then:{steps}"


COMMANDS = [new]
