"""A browser comes back to a database that it filled under an earlier release."""

import re

import pytest
from playwright.sync_api import expect

from core.frontends.web.harness import STILL
from releases import frozen
from releases.workbench import button, live, pick


@pytest.mark.parametrize("release", frozen.RELEASES)
def test_files_campaign_and_seats_are_as_they_were_left(release, new_server, browser, tmp_path):
    left, server = frozen.expected(release)["workbench"], new_server(frozen.unpack(release, tmp_path, "workbench"))
    context = browser.new_context(base_url=server.url, viewport={"width": 1440, "height": 900})
    context.add_init_script(STILL)
    try:
        context.add_cookies([{"name": "hulldown_visitor", "value": frozen.VISITOR, "url": server.url}])
        page = live(context.new_page(), f"/play/{left['match']['id']}")
        for unit, place in left["match"]["at"].items():
            expect(page.locator(f'.board g.unit[data-unit="{unit}"]')).to_have_attribute("data-at", place)
        button(page, "End turn").click()
        expect(page.locator(".pl-prompt")).to_contain_text("Blue to play")
        expect(button(page, "End turn")).to_be_visible()

        for name, text in left["files"].items():
            expect(live(page, f"/write?file={name}").locator(".cm-content")).to_contain_text(
                text.splitlines()[-1].strip()
            )

        pick(live(page, "/play"), "Game", "Tank War")
        expect(page.locator(".hd-picker")).to_contain_text("Allies army")
        expect(live(page, "/armies?show=campaign").locator(".ar-games")).to_contain_text("Won by Allies")

        pick(live(page, "/play"), "Game", "Tank Battles")
        expect(page.locator(".hd-picker")).to_contain_text("Red army")
        expect(live(page, "/armies").get_by_label("YAML")).to_have_value(re.compile("count: 27"))
    finally:
        context.close()
        server.stop()
