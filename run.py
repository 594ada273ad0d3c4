"""Runs Hulldown from this checkout, setting up .venv on first use. `run` and `run.cmd` find a Python, and call this.

./run hulldown ...   the command itself, with only what it needs
./run test ...       the tests
./run TOOL ...       python, ruff, mypy or any other development tool
"""

import os
import sys
import zlib

ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
WINDOWS = os.name == "nt"
TOOLS = os.path.join(VENV, "Scripts" if WINDOWS else "bin")
PYTHON = os.path.join(TOOLS, "python.exe" if WINDOWS else "python")
EXTRAS = {"serve": "[web]", "lsp": "[lsp]"}


def read(path: str) -> bytes:
    if not os.path.isfile(path):
        return b""
    with open(path, "rb") as file:
        return file.read()


def set_up(extras: str) -> None:
    """Does nothing unless the folder has moved, or the dependencies have changed."""
    stamp = os.fsencode(f"{ROOT} {zlib.crc32(read(os.path.join(ROOT, 'pyproject.toml')))}\n")
    if read(os.path.join(VENV, f"installed{extras}")) == stamp:
        return
    import subprocess

    print(f"Setting up {VENV} ...", file=sys.stderr, flush=True)
    made = os.path.isfile(PYTHON) and any(name.startswith("pip") for name in os.listdir(TOOLS))
    steps = [] if made else [[sys.executable, "-m", "venv", VENV]]
    steps += [
        [PYTHON, "-m", "pip", "install", "-qq", "--disable-pip-version-check", "--editable", ROOT + extras],
        [PYTHON, "-m", "compileall", "-q", os.path.join(ROOT, "core"), os.path.join(ROOT, "plugins")],
    ]
    for step in steps:
        if subprocess.call(step, stdin=subprocess.DEVNULL, stdout=sys.stderr):
            sys.exit("Hulldown could not be set up. Mend what is said above, and run the command again.")
    for name in ("installed", f"installed{extras}"):
        with open(os.path.join(VENV, name), "wb") as file:
            file.write(stamp)


def hand_over(command: list[str]) -> None:
    if not WINDOWS:
        os.execvp(command[0], command)
    import shutil
    import signal
    import subprocess

    # Windows cannot replace a process with another, so this one waits, and leaves Ctrl-C to the tool.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call([shutil.which(command[0]) or command[0], *command[1:]]))


def main(words: list[str]) -> None:
    if not words:
        sys.exit("Say what to run, as in: ./run hulldown list")
    set_up(EXTRAS.get("".join(words[1:2]), "") if words[0] == "hulldown" else "[dev]")
    os.environ["PATH"] = TOOLS + os.pathsep + os.environ.get("PATH", os.defpath)
    if words[0] == "test":
        os.chdir(ROOT)
        # Each worker takes a run of neighbouring tests, which share their compiled rules, servers and browsers.
        words = [PYTHON, "-m", "pytest", "--numprocesses", "auto", "--dist", "worksteal", *words[1:]]
    try:
        hand_over(words)
    except FileNotFoundError:
        sys.exit(f"There is no tool called {words[0]}. For Hulldown's own verbs, write: ./run hulldown {words[0]}")


if __name__ == "__main__":
    main(sys.argv[1:])
