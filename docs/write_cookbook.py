"""Write docs/cookbook.md from the packs in rules/recipes. Run: python docs/write_cookbook.py"""

import re
from pathlib import Path

PAGE = Path(__file__).with_name("cookbook.md")
RECIPES = PAGE.parents[1] / "rules" / "recipes"

CHAPTERS = {
    "Shooting": ("harder_to_hit", "help_from_friends", "rear_armour", "block_fire", "fire_later"),
    "Dice": ("reroll_a_die", "bucket_of_dice", "boost_a_pool"),
    "Damage": ("saving_throw", "less_damage", "damage_chart", "two_keys", "blast", "pin_a_unit", "use_a_part"),
    "Armies": ("change_a_stat", "new_unit", "odds_and_ends", "army_limit", "limited_ammunition", "reinforcements"),
    "Squads and passengers": ("squads_of_figures", "ride_in_a_transport", "keep_a_list"),
    "What players may do": ("forbid_something", "new_action", "new_order", "once_a_game", "hand_of_cards"),
    "Secrets, sides and bags": ("hidden_units", "minefield", "monsters", "truce", "bag_of_chits"),
    "Acting again, or out of turn": ("act_again", "react"),
    "The battlefield": ("add_terrain", "measure_a_distance", "edges_and_middle", "push_until_stopped", "weather"),
    "The shape of the game": ("initiative", "end_of_round", "new_victory", "drop_a_rule", "optional_rule"),
}

INTRODUCTION = """\
# Cookbook

<!-- Written from rules/recipes by `python docs/write_cookbook.py`. Edit those files, and run it again. -->

Find the recipe nearest to the rule that you have in mind, save it as a file such as `club.rules`, and change it. Each
is a whole pack, with an example that `hulldown test club.rules` runs. Names such as `hit_number` belong to the game on
its first line, and `hulldown list GAME` shows another game's. The [tutorial](tutorial.md) goes through the steps, and
the [reference](language.md) has every form."""

HEADING = re.compile(r'house rules "(?P<title>.+)" for \w+\n +"(?P<prose>.+)"\n')


def recipe(name: str) -> tuple[str, str]:
    """A recipe's link in the contents, and its section."""
    text = (RECIPES / f"{name}.rules").read_text(encoding="utf-8")
    heading = HEADING.match(text)
    if heading is None:
        raise SystemExit(f"{name}.rules must start with a title and one line of prose")
    title = heading["title"]
    anchor = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
    rules = text.replace(f'    "{heading["prose"]}"\n', "", 1)
    source = f"([{name}.rules](../rules/recipes/{name}.rules))"
    return f"[{title}](#{anchor})", f"### {title}\n\n{heading['prose']}\n{source}\n\n```rules\n{rules}```"


def page() -> str:
    contents, sections = [], []
    for chapter, names in CHAPTERS.items():
        links, texts = zip(*map(recipe, names), strict=True)
        contents += [f"- **{chapter}**", *(f"  - {link}" for link in links)]
        sections += [f"## {chapter}", *texts]
    return "\n\n".join([INTRODUCTION, "\n".join(contents), *sections]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
