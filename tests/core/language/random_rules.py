"""Damaged and invented rule text. What is invented uses the names of every_form.rules."""

import re

from hulldown.language.ops import ATTRIBUTES, CENTIMETRES, GLOBALS, MANNERS, ORDERS, PHRASES, RAN

WORD = re.compile(r'"[^"\n]*"|\'s|\w+|\S')
OWNED = [name for names in ATTRIBUTES.values() for name in names]
OWNED += ["armour", "stance", "supply", "holder", "smoke", "wire", "reach", "front", "firepower", "calm"]
ATOMS = [*GLOBALS, "0", "2", "1.5", "12:30", "yes", "nothing", "it", "n", "b2", "red", "tank", "woods", "river", "fog"]
ATOMS += ["weather", "clock", "leader", "crossing", "patrol", "smoke", "stance", "shaken", "cost", "luck", "march"]
ATOMS += ["mover", "goal", "way", "side"] * 4
STATEMENTS = [form.template for form in ORDERS.values()]
STATEMENTS += ["set {} to {}", "add {} to {}", "multiply {} by {}", "limit {} to at most {}", "let it be {}", "{}"]
STATEMENTS += ["roll x: one of {}", "roll x by {}: {} dice", "create {} for {} at {}", "require {}", "stop when {}"]
STATEMENTS += ['forbid march when {}, "{{{}}}"', "for each it in {}:@stop", "{} may x(y: unit in {}):@stop"]
STATEMENTS += ["roll x: {} dice " + form.template for form in MANNERS]


def mutated(text, chance):
    lines = text.split("\n")
    for _ in range(chance.choice([1, 1, 2])):
        row = chance.choice([row for row, line in enumerate(lines) if line.strip()])
        line, word = lines[row], chance.choice(list(WORD.finditer(lines[row])))
        other = chance.choice(WORD.findall(text))
        edits = [line[: word.start()] + new + line[word.end() :] for new in ("", other, other, f"{word[0]} {other}")]
        moved = line[: len(line) - len(line.lstrip())] + chance.choice(lines).lstrip()
        lines[row] = chance.choice([*edits, "", f"  {line}", line[4:], f"{line}\n{line}", moved, moved])
    return "\n".join(lines)


def expression(chance, depth):
    if depth == 0 or chance.random() < 0.4:
        return chance.choice(ATOMS) + (f"'s {chance.choice(OWNED)}" if chance.random() < 0.25 else "")
    wordings = [form.template for form in PHRASES.values() if form.gaps and form not in (*MANNERS, CENTIMETRES, RAN)]
    wording = chance.choice(
        [*wordings, "[{}, {}]", "{} where {}", "{} giving {}", "{} sorted by {}", "{} that are {}", "cost({}, {})"]
    )
    return "(" + wording.format(*(expression(chance, depth - 1) for _ in range(4))) + ")"


def invented(chance):
    parts = [expression(chance, 2) for _ in range(5)]
    statement = chance.choice(STATEMENTS).format(*parts).replace("@", "\n            ")
    return chance.choice(
        [
            f"value v(mover: unit, goal: place, way: direction, side: side): {parts[0]}",
            f'rule "R":\n    after march:\n        {statement}',
            f'rule "R":\n    after march:\n        {statement}',
            f'victory "R":\n        {statement}',
            f"track t on each side: {parts[0]}",
            f"option o: {parts[0]} or {parts[1]}",
            f"unit u:\n    speed: {parts[0]}",
        ]
    )
