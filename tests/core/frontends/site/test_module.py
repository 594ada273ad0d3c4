"""hulldown.js under Node, held against Python."""

import json
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import hulldown
from core.frontends.site.conftest import GAMES

TYPESCRIPT = "typescript@5.9.3"
PACK = 'house rules "Heads down" for tactical\nrule "Heads down":\n    add 1 to hit_number when target is soldier\n'
FAULTY = [
    "game: tactical\nunits:\n  - {id: a, type: tank, sid: red}\n",
    "game: tactical\nunits: 3\n",
    "game: tactical\nunits:\n  - {id: a, type: tonk, side: red}\n",
]
CHOICES = 40


def played(name):
    """Its save at the start, and the game after some random choices."""
    game, whims = hulldown.load(name).start(seed=11), random.Random(5)
    save = game.saved()
    while not game.over and len(game.history) < CHOICES:
        game.play(whims.choice(game.choices()))
    return save, game


@pytest.fixture(scope="module")
def games():
    return {name: played(name) for name in GAMES}


@pytest.fixture(scope="module")
def answers(site, games, guide):
    turns = {name: [(turn.side, turn.choice) for turn in game.history] for name, (_, game) in games.items()}
    damaged = json.dumps(json.loads(games["tactical"][0]) | {"history": [{"side": 3, "choice": "x", "dice": []}]})
    asked = {"pack": PACK, "faulty": FAULTY, "damaged": damaged}
    asked["games"] = {name: {"save": save, "turns": turns[name]} for name, (save, _) in games.items()}
    shutil.copy(Path(__file__).with_name("driver.js"), site)
    # Each value that the guide gives in a comment is checked.
    example = re.sub(r'^(.*); +// (".*")$', r"assert.equal(\1, \2);", guide["js"], flags=re.MULTILINE)
    script = f"""import assert from "node:assert";\nimport {{ drive }} from "./driver.js";\n{example}
        console.log(JSON.stringify(await drive({json.dumps(asked)})));"""
    (site / "run.js").write_text(script, encoding="utf-8")
    done = subprocess.run(["node", site / "run.js"], capture_output=True, encoding="utf-8", timeout=600)
    assert not (done.returncode or done.stderr), done.stderr[-3000:]
    return json.loads(done.stdout)


@pytest.fixture
def duel():
    return hulldown.load("tactical").start("duel", seed=7)


def test_a_game_opens_as_in_python(answers, duel):
    picture = hulldown.picture(duel.view("red"), duel.rules.drawing, duel.rules.labels)
    choices = list(map(str, duel.choices()))
    assert answers["opening"] == {"toAct": ["red"], "choices": choices, "over": False, "picture": picture}
    assert answers["undone"] == duel.saved()


@pytest.mark.parametrize("name", GAMES)
def test_the_same_seed_and_choices_give_the_same_game_and_save(answers, games, name):
    theirs, (_, game) = answers["played"][name], games[name]
    assert theirs["view"] == json.loads(json.dumps(game.view(game.sides[0])))
    assert theirs["log"] == list(map(str, game.log(game.sides[0])))
    assert theirs["save"] == game.saved()


def test_the_learner_plays_as_it_does_on_wasmtime(answers, duel):
    while not duel.over:
        duel.play(hulldown.Bot("learner", len(duel.history)).choose(duel))
    assert [turn["choice"] for turn in answers["learnt"]["history"]] == [turn.choice for turn in duel.history]
    assert answers["learnt"]["winners"] == list(duel.winners)


def test_a_pack_is_laid_on_top_or_refused_at_its_line(answers):
    assert answers["packed"] == "1/6"  # a six, where a five would have done
    (problem,) = answers["badPack"]["problems"]
    assert (problem["line"], problem["hint"]) == (3, "did you mean hit_number?")


def test_mistakes_are_thrown(answers):
    assert answers["illegal"]["refusal"]["message"] == "the target is out of range"
    assert answers["nothingToUndo"] == {"other": "RangeError: there is nothing to undo"}
    assert answers["misspelt"]["other"].startswith("TypeError: sead is not a setting")


def test_a_bad_scenario_or_save_is_told_of_without_jsonschema(answers):
    def told(problem):
        return problem["line"], problem["message"], problem["hint"]

    for text, answer in zip(FAULTY, answers["scenarios"], strict=True):
        with pytest.raises(hulldown.RulesError) as caught:
            hulldown.load("tactical").start(hulldown.Text("scenario.yaml", text))
        assert told(answer["problems"][0]) == told(caught.value.problems[0].to_json())
    (problem,) = answers["damaged"]["problems"]
    assert (problem["code"], problem["message"]) == ("damaged-save", '"side" should be text, but is 3')


def test_the_types_fit_real_values_and_real_use(site, answers, guide):
    real = answers["real"] | {"Problem": answers["badPack"]["problems"]}
    values = (
        f'export const a{kind}: import("./hulldown.js").{kind}[] = {json.dumps(it)};' for kind, it in real.items()
    )
    page = re.search(r"<script.*?>(.*)</script>", guide["html"], re.DOTALL)[1]
    files = {"values.ts": "\n".join(values), "page.js": page, "example.js": guide["js"]}
    for name, text in files.items():
        (site / name).write_text(text, encoding="utf-8")
    flags = "--noEmit --strict --checkJs --skipDefaultLibCheck --target es2022 --module nodenext"
    command = [shutil.which("npm"), "exec", "--yes", "--prefer-offline", f"--package={TYPESCRIPT}", "--", "tsc"]
    done = subprocess.run([*command, *flags.split(), *files, "driver.js"], cwd=site, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
