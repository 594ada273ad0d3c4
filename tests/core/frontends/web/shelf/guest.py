"""A host, and a guest who comes by the network. `test_shelf` runs this in a network namespace that it has made."""

import os
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from core.frontends.web.harness import Server, Visitors, button, chromium, live, loading, titles, upload

ADDRESS = "192.168.77.1"


def visit_by_the_network(visit):
    host, home = visit("/write"), f"http://{ADDRESS}:{visit.server.port}"
    with loading(host):
        upload(host, "steady.rules", 'house rules "Steady" for tactical\n')
    live(host, "/shelf").get_by_label("Your name").fill("Host")
    button(host, "Use on another device").click()
    link = host.get_by_label("Your shelf's link").input_value()
    assert link.startswith(f"{home}/shelf?key=")

    guest = visit(f"{home}/shelf", phone=True)
    assert not guest.evaluate("isSecureContext")  # as in a club, so that some of the browser's features are off
    expect(guest.locator(".sh-own")).not_to_contain_text("Steady")
    with loading(live(guest, f"{home}/write")):
        upload(guest, "bold.rules", 'house rules "Bold" for tactical\n')
    expect(guest.get_by_text("No problems.")).to_be_visible()
    with loading(live(guest, link)):
        button(guest, "Use it in this browser").click()
    visit.stored(guest, titles, {"steady.rules": "Steady", "bold.rules": "Bold"})

    live(host, "/play").locator(".q-select", has_text="Blue").click()
    host.get_by_role("option", name="A friend, by link").click()
    with loading(host):
        button(host, "Start the game").click()
    seat = host.get_by_label("Blue's seat").input_value()
    assert seat.startswith(f"{home}/play/")
    friend = visit(seat, phone=True)
    button(friend, "Take this seat").click()
    expect(friend.locator(".pl-prompt")).to_be_visible()
    expect(host.get_by_text("Blue has sat down.")).to_be_visible()


def main(folder, outer_namespace):
    assert os.readlink("/proc/self/ns/net") != outer_namespace, "this would listen on the machine's own network"
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    subprocess.run(["ip", "address", "add", f"{ADDRESS}/24", "dev", "lo"], check=True)
    server = Server(Path(folder), "--host", "0.0.0.0")
    try:
        with chromium(ADDRESS) as browser:
            visit_by_the_network(visit := Visitors(server, browser))
            visit.close()
    finally:
        server.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
