"""Several members at once, their shelves, and the club's."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from core.frontends.web.harness import CHROMIUM, button, live, loading, more, outside, picked, titles, upload

PACK = 'house rules "Steady" for tactical\n'


def row(page, shelf, title):
    return page.locator(f".sh-{shelf} .sh-file", has_text=title)


def test_two_members_share_by_choice_and_copy_and_every_control_is_used(visit):
    first, second = visit("/write"), visit("/write", phone=True)
    for page, comment in ((first, "# first\n"), (second, "# second\n")):
        with loading(page):
            upload(page, "steady.rules", PACK + comment)
    for page, comment in ((first, "# first\n"), (second, "# second\n")):
        visit.stored(page, lambda shelf: [file.text for file in shelf.files()], [PACK + comment])
    expect(row(live(second, "/shelf"), "club", "Steady")).to_have_count(0)
    assert second.evaluate("document.documentElement.scrollWidth <= innerWidth")

    more(row(live(first, "/shelf"), "own", "Steady"), "Rename")
    first.get_by_label("Title").fill("Stalwart")
    first.get_by_label("File name").fill("stalwart")
    button(first, "Rename it").click()
    visit.stored(first, picked("packs"), ["stalwart.rules"])
    button(row(first, "own", "Stalwart"), "Share").click()
    button(first, "Share it").click()
    expect(first.get_by_role("dialog")).to_contain_text("Give a name")
    first.get_by_role("dialog").get_by_label("Your name").fill("Treasurer")
    button(first, "Share it").click()
    expect(row(first, "club", "Stalwart")).to_contain_text("by Treasurer")
    more(row(first, "own", "Stalwart"), "Earlier versions")
    expect(first.locator(".hd-earlier")).to_contain_text('"Steady"')
    first.locator(".q-dialog .q-select").click()
    first.get_by_role("option").click()
    button(first, "Bring it back").click()
    expect(row(first, "own", "Steady")).to_contain_text("changed since you shared it")

    live(second, "/shelf").get_by_label("Your name").fill("treasurer")
    button(second, "Save the name").click()
    expect(second.get_by_text("there is already a member called treasurer")).to_be_visible()
    button(row(second, "club", "Stalwart"), "Copy").dblclick()
    expect(row(second, "club", "Stalwart")).to_contain_text("you have a copy")
    visit.stored(second, titles, {"steady.rules": "Steady", "stalwart.rules": "Stalwart"})
    with loading(second):
        row(second, "club", "Stalwart").get_by_role("link").click()
    with loading(second):
        button(second, "Copy to my shelf").click()
    assert second.url.endswith("file=stalwart.rules")  # the copy that it has already

    more(row(first, "own", "Steady"), "Share with the club")
    button(first, "Cancel").click()
    button(first, "Stop sharing").click()
    expect(row(first, "club", "Treasurer")).to_have_count(0)
    more(row(first, "own", "Steady"), "Delete")
    button(first, "Delete it").click()
    expect(first.locator(".hd-told")).to_contain_text("No longer picked, since it was deleted: Steady")
    visit.stored(first, titles, {})
    button(row(first, "bin", "Steady"), "Take it back").click()
    visit.stored(first, titles, {"stalwart.rules": "Steady"})

    button(first, "Use on another device").click()
    button(first.get_by_role("dialog"), "Copy").click()
    link = first.get_by_label("Your shelf's link").input_value()
    expect(live(second, link[:-1]).get_by_text("This link has been cut short")).to_be_visible()
    with loading(second):
        second.get_by_role("link", name="Keep this browser's shelf").click()
    with loading(live(second, link)):
        button(second, "Use it in this browser").click()
    expect(second.locator(".sh-own .sh-file")).to_have_count(3)
    with loading(first):
        button(first, "Shut out every other device, and make a new link").click()
    expect(first.locator(".sh-own .sh-file")).to_have_count(3)
    expect(live(second, "/shelf").locator(".sh-own .sh-file")).to_have_count(0)
    assert not visit.unused("/shelf")


def test_a_button_acts_once_however_it_is_pressed(visit):
    page = visit("/write", phone=True)
    page.evaluate("hulldown.bounce = 60000")  # so that a slow machine cannot part two taps
    add, text = button(page, "Add to the file"), page.locator(".cm-content")
    (begin := button(page, "Roll again")).tap()
    add.evaluate("(button) => (button.click(), button.click())")
    expect(text).to_contain_text('rule "My rule"')
    page.evaluate("hulldown.bounce = 0")
    begin.tap()
    add.dblclick()
    expect(text).to_contain_text('rule "My rule 2"')
    expect(page.locator(".hd-editor")).to_have_attribute("data-saved", "true")
    begin.tap()
    expect(page.locator(".bd-form")).to_be_focused()
    add.focus()
    page.evaluate("document.activeElement.addEventListener('keydown', (key) => window.held ||= key.repeat)")
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    assert not page.evaluate("window.held")
    visit.stored(page, lambda shelf: [file.text.count('rule "') for file in shelf.files()], [3])


def test_a_guest_comes_by_another_address(tmp_path):
    apart = ["unshare", "--map-root-user", "--net"]
    if not (CHROMIUM and shutil.which("unshare") and shutil.which("ip")):
        pytest.skip("needs chromium, and unshare and ip to make a network namespace")
    if refused := subprocess.run([*apart, "ip", "link", "set", "lo", "up"], capture_output=True, text=True).stderr:
        pytest.skip(f"a network namespace cannot be made here: {refused.strip()}")
    program = [sys.executable, "-m", "core.frontends.web.shelf.guest", tmp_path, os.readlink("/proc/self/ns/net")]
    tests = Path(__file__).parents[4]
    done = subprocess.run([*apart, *program], cwd=tests, env=outside(), capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
