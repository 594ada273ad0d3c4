"""Write all that is kept in files and comes from hulldown.language.ops. Run: python docs/write_forms.py"""

import re
from pathlib import Path

from hulldown.frontends import highlighting
from hulldown.language import ops
from hulldown.language.exports.schema import schema_text

PAGE = Path(__file__).with_name("language.md")
SCHEMA = PAGE.parents[1] / "schemas" / "ruleset.schema.json"
GROUNDS = {ops.Ground.GRID: " (on a grid)", ops.Ground.TABLE: " (on a table)"}


def table(*rows: tuple[str, ...]) -> str:
    head, *body = (f"| {' | '.join(row)} |\n" for row in rows)
    return head + "|---" * len(rows[0]) + "|\n" + "".join(body)


def ground(op: ops.Op) -> str:
    return "".join(words for needed, words in GROUNDS.items() if needed in op.needs)


def built_in() -> str:
    owners = {"the game": ops.GLOBALS} | {str(owner): words for owner, words in ops.ATTRIBUTES.items()}
    rows = (
        (owner.capitalize(), ", ".join(f"`{word}`{ground(op)}" for word, op in words.items()))
        for owner, words in owners.items()
    )
    return table(("Of", "Built in"), *rows)


def wordings() -> str:
    def row(form: ops.Form) -> tuple[str, ...]:
        spellings = dict.fromkeys(re.sub(r"\{\w+\}", "_", words) for _, words in form.spellings)
        written = ", ".join(f"`{words}`" for words in spellings) + ground(form)
        gives = [str(form.gives or "")] if isinstance(form, ops.PhraseForm) else []
        return written, f"`{form.example}`", *gives

    phrases = table(("Expression", "For example", "Gives"), *map(row, ops.PHRASES.values()))
    return phrases + "\n" + table(("Statement", "For example"), *map(row, ops.ORDERS.values()))


def page() -> str:
    tables = {"built in": built_in(), "wordings": wordings()}
    marked = r"(?s)(<!-- ([a-z ]+): written by docs/write_forms.py -->\n).*?(?=<!-- end -->)"
    return re.sub(marked, lambda found: f"{found[1]}\n{tables[found[2]]}\n", PAGE.read_text(encoding="utf-8"))


def files() -> dict[Path, str]:
    return {PAGE: page(), SCHEMA: schema_text(), highlighting.TEXTMATE_FILE: highlighting.textmate()}


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8")
