"""Matches that are opened by the API, and sat down at in a browser."""

import httpx
import pytest

from core.frontends.web.harness import button


@pytest.fixture
def opened(server):
    def start(rules, **more):
        answer = httpx.post(f"{server.url}/api/matches", json={"rules": rules, **more}, timeout=60, trust_env=False)
        assert answer.status_code == 201, answer.text
        return answer.json()

    return start


@pytest.fixture
def sit(visit, live):
    def sit(match, *sides, phone=False, listen=None):
        page = visit(f"/play/{match['id']}?seat={match['seats'][sides[0]]}", phone)
        if listen:
            listen(page)
        for side in sides:
            if side != sides[0]:
                page.goto(f"/play/{match['id']}?seat={match['seats'][side]}")
            button(live(page), "Take this seat").click()
            page.wait_for_url(f"**/play/{match['id']}")
            live(page)
        return page

    return sit
