import json
import re

import pytest

import hulldown
from hulldown import Text

GAME = """game "Skirmish"
sides: red, blue
board: 7 by 7 squares
option fog: no or yes
terrain woods
class vehicle
unit scout:
    movement: 1
unit half_track is a vehicle:
    movement: 2
track tally: 0, unlisted
value needed(firer: unit, target: unit): 4
value score(side: side): 77 * number of side's units
path reach(mover: unit):
    start: mover
    steps: mover's movement
    enter: there is empty and there is not woods
action march(mover: friendly unit, goal: place in mover's reach):
    move mover to goal
    add 1 to tally
action fire(firer: friendly unit, target: enemy unit):
    require target is within 3 of firer
    shoot
step shoot(firer: unit, target: unit):
    roll shot: d6
    strike when shot is at least needed
step strike(target: unit):
    remove target
rule "Fog" when fog:
    subtract 1 from movement when unit is vehicle
rule "Cover":
    subtract 2 from shot when target is woods
victory "Last standing":
    side loses when no side's units
step game:
    repeat until game_over:
        for each side in turn_order:
            side takes an action
"""
BOOK = """
chapter "Moving":
    credit: After a game by our club.

    A half-track moves {half_track's movement} squares.{ours} It's a 6" model,
    when all is said and done:
        covers march

    when fog:
        Mind the fog.
    otherwise:
        The day is clear.

chapter "Firing":
    Fire at 3 squares or less.
        covers fire

    - Roll {shot}, with {"Cover"} in woods.
        covers "Cover"
    - A **hit** destroys
      the target.
        covers strike

    You need {needed(scout, scout)}: a chance of {chance that b1 is removed after fire r1 b1}.
        given red scout r1 at A1
        given blue scout b1 at A3

chapter "Winning":
    Be the last one standing.
        covers "Last standing"
"""


def skirmish(*packs, book=BOOK, game=GAME, **options):
    heading = 'house rules "Club {}" for skirmish\n'
    texts = (Text(f"club{n}.rules", heading.format(n) + pack) for n, pack in enumerate(packs, 1))
    return hulldown.load(Text("skirmish.rules", game + book), *texts, options=options)


def printed(*packs, form="md", **more):
    return hulldown.rulebook(skirmish(*packs, **more), form, "rules")


def line_with(words, text):
    (line,) = (line for line in text.splitlines() if words in line)
    return line


def chapter(*lines):
    return '\nchapter "All":\n' + "".join(f"    {line}\n" for line in lines)


def test_a_book_is_its_authors_prose_with_the_figures_filled_in():
    text = printed()
    assert re.findall("^## (.*)", text, re.M) == ["Moving", "Firing", "Winning"]
    assert """A half-track moves 2 squares.† It's a 6" model, when all is said and done:""" in text
    assert "- Roll D6, with −2 in woods.\n- A **hit** destroys the target." in text
    assert "You need 4: a chance of 1 in 2." in text
    assert text.index("After a game by our club.") < text.index("† marks a ruling of our own") < text.index("## Moving")


def test_options_choose_passages_and_figures():
    clear, foggy = printed(), printed(fog="yes")
    assert "The day is clear." in clear and "Mind the fog." not in clear
    assert "Mind the fog." in foggy and "The day is clear." not in foggy and "moves 1 squares" in foggy


def test_tables_have_a_row_for_each_type_and_terrain():
    book = chapter(
        "table of each unit:",
        "    Move: {its movement}",
        '    Kind: {"wheels" if it is vehicle}',
        "table of each terrain:",
        "    given red scout r1 at A1",
        "    given A2 is it",
        "    Open: {A2 is in r1's reach}",
        "table:",
        "    Range | Dice",
        "    {figure 1 of fire} | {shot}",
    )
    text = printed(
        "unit truck is a vehicle:\n    movement: 5\nterrain sand\n", book=f'call half_track "SdKfz 251"\n{book}'
    )
    assert "| **Scout** | 1 | – |\n| **SdKfz 251** | 2 | wheels |\n| **Truck** **(house rule)** | 5 | wheels |" in text
    assert "| **Woods** | – |\n| **Sand** **(house rule)** | yes |" in text
    assert "| 3 | D6 |" in text


def test_a_changed_figure_is_marked_with_what_it_was():
    line = line_with("A half-track moves", printed("change unit half_track:\n    movement: 4\n"))
    assert "moves **4** **(was 2)** squares" in line and "see house rule: Club 1" in line


def test_a_house_rule_stands_after_what_it_changes_and_marks_all_that_rests_on_that():
    text = printed(
        'rule "Tough":\n    "Vehicles shrug off hits."\n    instead of strike when target is vehicle:\n        stop\n'
    )
    assert (
        text.index("destroys the target") < text.index("**Tough.** Vehicles shrug off hits.") < text.index("You need")
    )
    assert all("see house rule: Club 1" in line_with(words, text) for words in ("destroys the", "You need"))
    assert "house rule" not in line_with("Fire at 3", text)  # which leaves the strike to another passage
    assert all("house rule" not in line_with(words, text) for words in ("A half-track moves", "Be the last"))


@pytest.mark.parametrize("description", ["", '    "Scouts are hard to see."\n'])
def test_a_house_rule_whose_author_gives_no_figure_gets_a_sentence(description):
    text = printed(f'rule "Small":\n{description}    add 1 to needed when target is scout\n')
    assert "If the target is a scout, add 1 to the *needed*." in line_with("**Small.**", text)
    assert "**5** **(was 4)**: a chance of **1 in 3** **(was 1 in 2)**" in text


def test_what_a_pack_removes_is_not_left_standing():
    text = printed('remove victory "Last standing"\nremove rule "Cover"\n')
    assert "Be the last" not in text and "in woods" not in text
    assert "This way to win is not used." in text[text.index("## Winning") :] and "This rule is not used." in text


def test_a_passage_whose_figure_is_gone_is_printed_as_no_longer_so():
    text = printed('remove rule "Cover"\n', book=chapter('Woods give {"Cover"}.', "    covers fire"))
    assert line_with("Woods give", text).startswith("**(No longer so)** Woods give −2.")


def test_a_worked_example_that_a_pack_forbids_is_left_out():
    text = printed('rule "Shy":\n    forbid fire when firer is scout\n')
    assert "a chance of" not in text and "**Shy.**" in text


def test_a_paragraph_that_covers_nothing_is_marked_by_the_names_in_it():
    assert "see house rule" in line_with(
        "Any scout", printed("change unit scout:\n    movement: 3\n", book=chapter("Any scout goes 1."))
    )


def test_a_pack_adds_and_replaces_chapters_and_paragraphs():
    pack = 'rule "Aim":\n    add 1 to shot\nchapter "Firing":\n    All shots get {"Aim"}.\n        covers "Aim"\n'
    pack += 'replace chapter "Winning":\n    Nobody really wins.\n        covers "Last standing"\n'
    pack += 'chapter "Snacks":\n    Bring some.\n'
    text = printed(pack)
    assert "**(House rule: Club 1)**\n\nAll shots get +1." in text and "**Aim.**" not in text
    assert text.index("## Firing") < text.index("All shots") < text.index("## Winning") < text.index("Nobody really")
    assert "Be the last" not in text and "## Snacks\n\n**(House rule: Club 1)**\n\nBring some." in text


def test_a_packs_chapter_holds_only_when_its_file_applies():
    pack = 'applies when fog\nchapter "Lamps":\n    Light them.\n'
    assert "Light them." in printed(pack, fog="yes") and "Lamps" not in printed(pack)


def test_a_game_with_no_chapters_prints_without_its_machinery():
    text = printed('rule "Bots":\n    add 5 to score\n', book="")
    assert "The target must be within 3 of the firer." in text and "Half track" in text
    assert not re.search(r"(?i)77|score|tally|bots|\w_\w", text)


def test_an_unlisted_track_is_not_named_even_where_play_reads_it():
    more = 'track done: no, unlisted\n    "The side has had enough."\ntrack zeal on each unit: 0, unlisted\n'
    more += "action rest:\n    set done to yes\n"
    more += 'rule "Keen":\n    add 1 to shot when firer\'s zeal is 2\nvictory "Tired":\n    nobody wins when done\n'
    text = hulldown.rulebook(skirmish(book=more), "md").replace("\\", "")
    assert not re.search(r"(?i)\b(done|zeal)\b", text) and "From now on, the side has had enough." in text
    assert "If the side has had enough, the game is drawn." in text and "tally (see --part details) is 2" in text


def test_a_way_to_lose_that_is_a_line_of_a_step_is_under_winning_with_its_terms():
    game = GAME.replace("            side takes", "            side loses when side is stuck\n            side takes")
    rules = skirmish(game=game, book="value stuck(side: side): number of side's units is 1\n")
    book, reference = (hulldown.rulebook(rules, "md", part) for part in ("rules", "reference"))
    assert all("A side loses if it is *stuck*." in text.partition("# Winning")[2] for text in (book, reference))
    assert "if the side is *stuck*, the side loses" in book.lower().partition("# actions")[0] and "### Stuck" in book


def test_a_shipped_part_points_to_the_figures_that_its_game_gives_it():
    game = 'game "Short"\nneeds round_limit\nsides: red, blue\ntrack loot on each side: 0\n'
    game += "step game:\n    play_rounds\nstep sequence_of_play:\n    add 1 to red's loot\n"
    text = printed(game=game, book="replace value standing(side: side): side's loot\n")
    assert "See *Standing*." in text and "### Standing\n\nIt is the side’s *loot*." in text


def test_a_long_winded_requirement_is_told_by_its_message():
    test = "no units other than firer where it is next to target and it is not woods and it is not next to firer"
    lines = f'require {test}, "{{target}} has an escort"\n    require target is not woods\n    require target is scout'
    text = printed(game=GAME.replace("require target is within 3 of firer", lines), book="")
    assert "must not be in woods. It must be a scout. Grounds for refusal: “the target has an escort”." in text


def test_what_an_author_said_as_a_sentence_is_printed_as_one():
    more = "value outruns(unit, foe: unit): the unit's movement is more than the foe's movement\n"
    more += "step harries(unit, foe: unit):\n    withdraw the foe\n"
    more += "action dash(friendly scout, goal: place up to 3 from the scout):\n    move the scout to the goal\n"
    rule = 'rule "Chase":\n    after shoot:\n        the firer harries the target unless the target outruns the firer\n'
    text = printed(rule, game=GAME + more)
    assert "if the target *does not outrun* the firer, the firer *harries* the target." in text
    assert "the goal (a place up to 3 from the scout)" in text


def test_a_let_is_written_out_only_where_nothing_can_have_changed():
    lines = "let gap be distance from firer to target", "require gap is at most 3", "let foes be firer's enemies"
    lines += "shoot", "remove firer when number of foes is 5"
    text = printed(game=GAME.replace("require target is within 3 of firer\n    shoot", "\n    ".join(lines)), book="")
    assert "The distance from the firer to the target must be at most 3." in text and "gap" not in text
    assert text.index("Note the firer’s enemies") < text.index("Carry out *shoot*") < text.index("number of “foes”")


def test_a_description_stands_alone_only_if_it_has_the_figures():
    rules = 'rule "Whole":\n    "Scouts need 3 more."\n    add 3 to needed when firer is scout\n'
    rules += 'rule "Partial":\n    "Hard on two counts."\n    add 4 to needed when target is scout\n'
    text = printed(game=GAME + rules, book="")
    assert "Scouts need 3 more." in text and "add 3" not in text and "add 4 to the *needed*" in text


def test_an_undescribed_action_or_rule_of_a_pack_takes_one_sentence():
    pack = "option depth: 2 or 3\ntrack low on each unit: no\n"
    pack += "action duck(ducker: friendly scout):\n    require ducker is not low\n    set ducker's low to yes\n"
    pack += (
        'rule "Low":\n    add depth to needed when target is low\n    after march:\n        set mover\'s low to no\n'
    )
    text = printed(pack)
    assert "**Duck.** A scout may duck if it is not *low*: it is now *low*.\n" in text
    assert "add 2 (*depth*) to the *needed*; after each *march*, the mover is no longer *low*.\n" in text


LOOP = """rule "Blast":
    after strike:
        for each other in units next to target:
            remove other
"""
EITHER = """rule "Luck":
    instead of strike:
        roll luck: d6
        if luck is 6:
            withdraw target
        otherwise:
            as usual
"""
CHOICES = """rule "Nerve":
    after march:
        side chooses:
            lurk:
                withdraw mover
            bolt:
                remove mover
"""
TANGLE = """track dazed on each unit: no
rule "Chaos":
    add 1 to needed when firer is dazed
    after march:
        for each other in mover's enemies:
            roll panic: 2d6
            set other's dazed to yes when panic is 12
            strike(other) when panic is 2
"""


@pytest.mark.parametrize(
    ("pack", "sentence"),
    [
        (LOOP, "After each strike, for each other among the units next to the target, remove the other."),
        (
            EITHER,
            "Instead of the strike, roll D6 for the luck, and then, if the luck is 6, put the target in reserve,"
            " and otherwise, carry out strike as usual.",
        ),
        (
            CHOICES,
            "After each march, the side must choose “lurk” (put the mover in reserve) or “bolt” (remove the mover).",
        ),
        (
            TANGLE,
            "It can change the needed; after each march, it can roll 2D6 for the panic, change whether a unit is dazed,"
            " and use the rules for strike; for its exact lines, print the rulebook with --part details.",
        ),
    ],
    ids=["loop", "otherwise", "choices", "tangle"],
)
def test_an_undescribed_house_rule_is_said_whole_or_else_summed_up(pack, sentence):
    assert all(f"{sentence}\n" in printed(pack, book=book).replace("*", "").replace("\\", "") for book in (BOOK, ""))


def test_a_rule_that_is_summed_up_leaves_out_its_workings_but_the_reference_has_its_figures():
    pack = "value jitters(unit): 12\n" + TANGLE.replace("panic is 12", "panic is jitters(other)")
    assert "itters" not in printed(pack)
    assert "If the *panic* is 2" in hulldown.rulebook(skirmish(pack), "md", "reference")


def test_check_asks_for_a_description_where_the_book_can_only_sum_up():
    def asked(pack):
        club = Text("club.rules", f'house rules "Club" for skirmish\n{pack}')
        problems = hulldown.check(Text("skirmish.rules", GAME + BOOK), packs=[club])
        return [(it.file, it.line) for it in problems if it.code == "undescribed"]

    assert asked(LOOP + TANGLE) == [("club.rules", 7)]
    assert not asked(TANGLE.replace('"Chaos":', '"Chaos":\n    "Marching unnerves the enemy."'))
    assert not asked(TANGLE + 'chapter "Moving":\n    Marching unnerves the enemy.\n        covers "Chaos"\n')


def test_an_action_that_no_paragraph_covers_is_still_printed():
    assert "The target must be within 3 of the firer." in printed(book=chapter("Walk about.", "    covers march"))


def test_a_book_survives_an_export():
    rules = skirmish('chapter "Snacks":\n    Bring {scout\'s movement}.\n')
    exported = hulldown.load(Text("skirmish.json", json.dumps(rules.export())))
    assert "Bring 1." in (text := hulldown.rulebook(exported, "md", "rules"))
    assert text == hulldown.rulebook(rules, "md", "rules")


def test_prose_stays_text():
    nasty = "<script>alert(1)</script> [a](b)"
    book = chapter(
        f'section "{nasty}"',
        nasty,
        "",
        f'diagram "{nasty}":',
        "    given red scout r1 at A1",
        f"    shade r1's reach: {nasty}",
        f"    label r1: {nasty}",
    )
    assert "<script" not in (page := printed(book=book, form="html")) and page.count("&lt;script&gt;") == 5


def test_a_diagram_shades_what_the_rules_allow():
    lines = "given red half_track r1 at A1", "given B1 is woods", "given B2 is woods", "shade r1's reach: Reach"
    book = chapter('diagram "Round the woods":', *(f"    {line}" for line in lines))
    rows = {row.split()[0]: row.split()[1:] for row in printed(book=book).splitlines() if re.match(r" +\d ", row)}
    assert [["░" in cell for cell in rows[row]] for row in "123"] == [[False, False], [True, False], [True, True]]


def test_a_diagram_on_a_table_follows_the_boundary_of_a_rule():
    game = 'game "Range"\nsides: red, blue\nboard: 36" by 36" table\nunit gun\nstep game:\n    red wins\n'
    game += 'value near(one: unit, other: unit): distance from one to other is at most 9"\n'
    lines = "given red gun r1 at 18,18", "given blue gun b1 at 1,1", "shade places for b1 where near(r1, b1)"
    page = printed(game=game, book=chapter('diagram "Near":', *(f"    {line}" for line in lines)), form="html")
    outline = re.search(r'class="shade" d="M([^"]*)z"', page)[1]
    scale = 864 / 36
    points = [complex(*map(float, point.split(","))) / scale for point in outline.split()]
    assert len(points) > 50 and all(abs(abs(point - (18 + 18j)) - 9) < 0.05 for point in points)


def test_a_scenario_lists_its_forces_with_the_books_columns():
    units = [{"type": "half_track", "side": "red"}] * 2 + [{"type": "scout", "side": "blue", "at": "C3"}]
    scenario = Text("ambush.yaml", json.dumps({"game": "skirmish", "units": units, "tracks": {"tally": 9}}))
    rules = skirmish(book=chapter("show scenarios:", "    Move: {its movement}"))
    text = hulldown.rulebook(rules, "md", "rules", scenario=scenario)
    assert "| 2 × Half track | 2 |" in text and "| Scout | C3 | 1 |" in text and "ally" not in text


def test_a_faulty_book_is_not_printed_but_its_game_plays():
    rules = skirmish(book=chapter("Go {scout's speed}."))
    assert rules.start().sides
    with pytest.raises(hulldown.RulesError, match="speed"):
        hulldown.rulebook(rules, "md", "rules")


def test_a_fault_that_shows_only_in_print_is_not_blamed_on_the_packs():
    with pytest.raises(hulldown.RulesError, match="zero"):
        printed("terrain sand\n", book=chapter("Go {1 / tally}."))


def test_a_description_that_spells_out_a_name_is_put_in_words():
    text = printed('rule "Slow":\n    "A half_track loses 1."\n    subtract 1 from movement when unit is half_track\n')
    assert "**Slow.** A half track loses 1." in text


def test_a_packs_option_and_chart_stand_beside_the_rule_that_uses_them():
    pack = "option armour: 1 or 2\nchart skin(plates: number):\n    1: 0\n    2 or more: 3\n"
    text = printed(pack + 'rule "Plates":\n    "Consult 1 chart."\n    add skin(armour) to needed\n')
    box = text[text.index("**Plates.**") : text.index("## Winning")]
    assert "An option: **1** or 2." in box and "| **2 or more** | 3 |" in box


@pytest.mark.parametrize("part", ["rules", "details"])
def test_squads_lists_secrets_and_bags_are_put_in_words(part):
    more = """
side beasts, with no player
unit section:
    made of a scout and 2 to 4 half_track
unit decoy, seen by its side
track queue: a list of units
marker mine on each place, seen by nobody
pile drawn, seen by all
bag chits, refilled from drawn:
    lull: 2
deck orders on each side:
    order: [advance, hold, charge]
action plot:
    side secretly chooses:
        wait:
            add 1 to tally
"""
    text = hulldown.rulebook(skirmish(book=more), "md", part)
    for words in (
        "The side beasts has no player.",
        "1 scout and 2 to 4 half tracks",
        "| its side |",
        "a list of units, in order",
        "It is kept face down.",
        "A bag of 2 × lull. When it runs out, it is refilled from the *drawn*.",
        "3 cards: advance, hold, charge. Each side has its own.",
        "chooses, in secret" if part == "details" else "must secretly wait",
    ):
        assert words in text


def test_no_house_rule_parts_a_colon_from_its_list():
    text = printed('rule "Aim":\n    add 1 to shot\n', book=chapter("Roll, and then:", "    covers shot", "- cheer"))
    assert text.index("Roll, and then:") < text.index("- cheer") < text.index("**Aim.**")


@pytest.mark.parametrize("part", ["all", "details"])
def test_every_part_uses_labels_and_leaves_out_what_is_only_told(part):
    more = 'call half_track "Hanomag"\n'
    more += 'rule "Noise":\n    after march:\n        tell "engines roar"\n        add 1 to tally\n'
    more += 'example "Parked":\n    given red half_track r1 at A1\n    then r1 is half_track\n'
    text = hulldown.rulebook(hulldown.load(Text("skirmish.rules", GAME + more)), "md", part)
    assert "Hanomag" in text and not re.search("(?i)half.{1,2}track|engines roar", text)
