"""The Compare page."""

import json
import re
import shlex
import shutil
import subprocess
import sys

from playwright.sync_api import expect

from core.frontends.web.harness import button, downloaded, live, loading, upload

MUSTER = "game: tactical\ntitle: Muster\nunits: [{type: tank, side: red}, {type: tank, side: blue, at: D8}]\n"
PATROL = "game: tactical\ntitle: Patrol\nunits: [{type: tank, count: 2}, {type: soldier}, {type: artillery}]\n"


def records(shelf):
    return [json.loads(file.text) for file in shelf.files("comparison")]


def repeat_in_a_shell(page, folder):
    with page.expect_download() as download:
        button(page, "Its files").click()
    shutil.unpack_archive(download.value.path(), folder, "zip")
    command = [
        sys.executable,
        "-m",
        "hulldown.frontends.cli",
        *shlex.split(page.locator(".hd-command").inner_text())[1:],
    ]
    return json.loads(subprocess.run([*command, "--json"], cwd=folder, capture_output=True, check=True).stdout)


def test_a_run_is_stopped_is_repeated_says_what_it_was_made_from_and_every_control_is_used(visit, pick, tmp_path):
    page = visit("/compare")
    pick(page, "Scenario", "Duel")
    pick(page, "House rules", "Heads down", several=True)
    expect(page.locator(".q-select", has_text="Bots")).to_contain_text("Learner")
    pick(page, "Bots", "Learner", several=True)  # which would take seconds to learn
    pick(page, "Bots", "Greedy", several=True)
    pick(page, "Games each way", "20,000")
    button(page, "Run the comparison").dblclick()
    page.wait_for_url("**/compare?file=*")
    first = page.url
    expect(page.locator(".lead")).to_contain_text("now hits")
    expect(page.locator(".discs")).to_have_count(4)
    expect(page.get_by_role("status")).to_contain_text("sharpening")
    button(page, "Stop").click()
    expect(button(page, "Run the comparison")).to_be_visible()
    visit.stored(page, lambda shelf: [bool(record.get("report")) for record in records(shelf)], [True])
    expect(live(page, first).get_by_text("These are the results so far")).to_be_visible()
    expect(page.locator(".hd-command")).to_contain_text("--scenario duel --bots greedy --seed 0 --games 20000 --repeat")
    expect(page.locator(".hd-origin")).to_have_text("Made from: Tactical Game 2 · Duel · Heads down")

    other = visit.tab(page, "/write")
    for name, text in (("muster.yaml", MUSTER), ("patrol.yaml", PATROL)):
        with loading(other):
            upload(other, name, text)
    live(other, "/compare")
    expect(page.locator(".hd-origin")).to_contain_text("Out of date: the scenario is now Muster.")
    pick(other, "Red army", "Patrol")
    pick(other, "Bots", "Greedy", several=True)
    pick(other, "Bots", "Random", several=True)
    pick(other, "Games each way", "100, a glance")
    button(other, "Run the comparison").click()
    expect(other.locator(".hd-command")).to_contain_text("muster_for_lists.yaml --army red=patrol.yaml")
    expect(other.locator(".hd-answer").first).to_contain_text("Patrol for red")
    again = repeat_in_a_shell(other, tmp_path)["results"][0]["changes"]
    visit.stored(other, lambda shelf: records(shelf)[0]["result"]["results"][0]["changes"], again)
    other.locator(".q-select", has_text="Your comparisons").click()
    other.get_by_role("option", name="Duel").click()
    expect(other.locator(".hd-command")).to_contain_text("--bots greedy")
    expect(other).to_have_url(first)

    expect(page.locator(".hd-chart")).to_be_hidden()
    page.get_by_text("All the figures").click()
    expect(page.locator(".hd-chart")).to_be_visible()
    expect(page.locator("g.unit")).to_have_count(7)
    for name, step in (("Next", 1), ("Next", 2), ("Back", 1)):
        button(page, name).click()
        expect(page.get_by_text(f"Step {step} of")).to_be_visible()
    expect(page.locator(".hd-story")).to_contain_text("(r")  # one of red's units has acted
    page.get_by_role("slider").click()
    expect(page.get_by_text("Step 1 of")).to_have_count(0)
    assert "greedy" in downloaded(page)
    with page.expect_popup() as report:
        page.get_by_role("link", name="The full report").click()
    expect(report.value.locator(".lead").first.locator("p")).to_have_text(page.locator(".lead li p").all_inner_texts())
    assert not visit.unused("/compare")


def test_a_run_that_came_to_nothing_says_why_and_is_not_on_the_shelf(visit):
    page = visit("/write")
    scenario = "# needs: craters\ngame: tactical\ntitle: Pitted\nterrain: {B5: crater}\n"
    with loading(page):
        upload(page, "pitted.yaml", scenario + "units: [{type: tank, side: red}, {type: tank, side: blue}]\n")
    button(live(page, "/compare"), "Run the comparison").click()
    expect(page.get_by_text("The comparison could not be run.")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("crater")
    expect(live(page, "/shelf").locator(".sh-own .sh-file")).to_have_text([re.compile("Pitted.*Scenario")])
