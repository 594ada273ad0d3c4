"""The real command, in a process of its own."""

import json
import signal
import socket
import subprocess
import sys
import threading

import httpx


def run(*arguments, first=""):
    program = f"import sys; {first or 'pass'}; from hulldown.frontends.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", program, "serve", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def messages(stream):
    return (json.loads(line.removeprefix("data:")) for line in stream.iter_lines() if line.startswith("data:"))


def test_acknowledged_choices_survive_kill_9(tmp_path, serving, start_on):
    with serving(tmp_path) as (process, client):
        table = start_on(client, scenario="duel", seed=7)
        table.play("red", "attack r1 b1")
        acknowledged, killer = ["attack r1 b1"], threading.Timer(0.05, process.kill)
        killer.start()  # it lands wherever the server then happens to be
        try:
            while not (state := table.state())["ended"]:
                table.play(state["to_act"][0], "end_turn")
                acknowledged.append("end_turn")
        except httpx.TransportError:
            pass
        assert process.wait() == -signal.SIGKILL
    with serving(tmp_path) as (process, table.client):
        history = [turn["choice"] for turn in table.get("host", "/save").json()["history"]]
        assert history in (acknowledged, [*acknowledged, "end_turn"])
        assert table.state("blue")["side"] == "blue"


def test_streams_tell_each_viewer_only_its_own_and_end_with_the_server(tmp_path, serving, start_on):
    with serving(tmp_path) as (process, client):
        table = start_on(client, options={"army": "tanks"})
        assert client.get(table.url("/events"), params={"token": "wrong"}).status_code == 401
        with (
            client.stream("GET", table.url("/events"), params={"token": table.tokens["red"]}) as red_stream,
            client.stream("GET", table.url("/events")) as public_stream,
        ):
            assert red_stream.headers["content-type"].startswith("text/event-stream")
            red, public = messages(red_stream), messages(public_stream)
            assert (next(red)["side"], next(public)["side"]) == ("red", None)
            for placed in (1, 2):
                table.play("blue")
                table.play("red")
                assert [unit["side"] for unit in next(red)["view"]["units"]] == ["red"] * placed
            table.get("host", "/seed")
            told = next(public)  # the four secret choices sent it nothing
            assert told["notices"][0]["kind"] == "seed" and told["view"]["units"] == told["log"]["events"] == []
            with client.stream("GET", table.url("/events"), headers={"Last-Event-ID": told["log"]["cursor"]}) as again:
                assert next(messages(again))["log"] == told["log"]
            process.send_signal(signal.SIGINT)
            assert list(public) == []
        process.wait(30)
        assert "Traceback" not in process.stderr.read()


def test_a_port_in_use_gets_a_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("--port", taken.getsockname()[1], "--data", tmp_path)
    assert done.returncode == 1 and "already in use" in done.stderr and "Traceback" not in done.stderr


def test_a_missing_extra_gets_the_command_that_installs_it(tmp_path):
    done = run("--port", 0, "--data", tmp_path, first="sys.modules['uvicorn'] = None")
    assert done.returncode == 1 and 'pip install "hulldown[web]"' in done.stderr
