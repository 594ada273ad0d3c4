import re
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx
import pytest
from fastapi.testclient import TestClient

from hulldown.frontends.http import Service, create_app


class Table:
    """A match as its players see it. `who` is a side, "host", or None for a spectator."""

    def __init__(self, client, opened):
        assert opened.status_code == 201, opened.text
        data = opened.json()
        self.client, self.id = client, data["id"]
        self.tokens = {"host": data["host"], **data["seats"]}

    def headers(self, who):
        return {"Authorization": f"Bearer {self.tokens[who]}"} if who else {}

    def url(self, path=""):
        return f"/api/matches/{self.id}{path}"

    def get(self, who, path="", **query):
        return self.client.get(self.url(path), headers=self.headers(who), params=query)

    def post(self, who, path, **body):
        return self.client.post(self.url(path), headers=self.headers(who), json=body)

    def state(self, who=None):
        answer = self.get(who)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def choices(self, who):
        return [choice["text"] for choice in self.get(who, "/choices").json()["choices"]]

    def play(self, who, choice=None):
        choice = choice or self.choices(who)[0]
        answer = self.post(who, "/choices", position=self.state(who)["position"], choice=choice)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def undo(self, who):
        answer = self.post(who, "/undo", position=self.state(who)["position"])
        assert answer.status_code == 200, answer.text
        return answer.json()

    def places(self, who=None):
        return {unit["id"]: unit["at"] for unit in self.state(who)["view"]["units"]}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("data")) as service:
        yield service


@pytest.fixture(scope="session")
def connect():
    return lambda service, **more: TestClient(create_app(service, **more), base_url="http://localhost:8000")


@pytest.fixture(scope="module")
def client(service, connect):
    with connect(service) as client:
        yield client


@pytest.fixture(scope="session")
def table_of():
    return Table


@pytest.fixture(scope="session")
def start_on():
    return lambda client, **body: Table(client, client.post("/api/matches", json={"rules": "tactical", **body}))


@pytest.fixture
def start(client, start_on):
    return lambda **body: start_on(client, **body)


@pytest.fixture(scope="session")
def until():
    def wait(condition):
        deadline = time.monotonic() + 90
        while not (found := condition()):
            assert time.monotonic() < deadline, "it never came about"
            time.sleep(0.05)
        return found

    return wait


@pytest.fixture(scope="session")
def serving():
    """The real command, on a free port of the loopback address."""

    @contextmanager
    def serve(folder):
        program = "from hulldown.frontends.cli import main; main()"
        command = [sys.executable, "-c", program, "serve", "--port", "0", "--data", str(folder)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
            try:
                found = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())
                assert found, process.stderr.read()
                with httpx.Client(base_url=found[0], timeout=60, trust_env=False) as client:
                    yield process, client
            finally:
                process.kill()

    return serve
