"""What a player does on a match's page."""

from playwright.sync_api import expect


def unit(page, name):
    return page.locator(f'.board g.unit[data-unit="{name}"]')


def option(page, word):
    return page.locator(f'.pl-option[data-word="{word}"]')


def action(page, name):
    return page.locator(f'[data-action="{name}"]')


def spot(page, name):
    """Where a unit, a place or a point in inches is on the screen."""
    return page.evaluate(
        """(name) => {
            const svg = document.querySelector(".board svg"), { scale, originY } = svg.dataset;
            const drawn = svg.querySelector(`[data-unit="${name}"] .counter, [data-place="${name}"] .ground`);
            const [x, y] = name.split(",");
            const point = drawn ? new DOMPoint() : new DOMPoint(x * scale, originY - y * scale);
            const found = point.matrixTransform((drawn ?? svg).getScreenCTM());
            return [found.x, found.y];
        }""",
        name,
    )


def click(page, *names):
    for name in names:
        page.mouse.click(*spot(page, name))


def answered(page, act):
    """Does something that makes a choice, and waits for the next decision."""
    controls = page.locator(".pl-controls")
    before = controls.get_attribute("data-decision")
    act()
    page.wait_for_function("(old) => document.querySelector('.pl-controls').dataset.decision !== old", arg=before)


def make(page, game, choice):
    """By the action's button if it has one, and then by the board or a button for each argument."""

    label = game.rules.labels.get(choice.name, choice.name.replace("_", " "))

    def act():
        if action(page, choice.name).count():
            asks_more = action(page, choice.name).inner_text().endswith("…")
            action(page, choice.name).click()
            if not asks_more:
                return
            expect(page.locator(".pl-question")).to_contain_text(label, ignore_case=True)
        for argument in choice.arguments:
            if argument.type == "place" or (argument.type == "unit" and unit(page, argument.value).count()):
                click(page, str(argument))
            elif argument.type == "group":
                for member in argument.value:
                    option(page, member).click()
                    expect(option(page, member)).to_have_attribute("aria-pressed", "true")
                action(page, "gathered").click()
            else:
                option(page, str(argument)).click()

    answered(page, act)
    game.play(choice)


def shows(page, game):
    """The units stand where they do in the copy."""
    drawn = page.eval_on_selector_all(".board g.unit", "(all) => all.map((u) => [u.dataset.unit, u.dataset.at])")
    places = {name: [float(part) for part in at.split(",")] if "," in at else at for name, at in drawn}
    return places == {each["id"]: each["at"] for each in game.view()["units"]}
