"""The built command, started for each test. Build it first with `npm run build`."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
TILTYARD = ["node", str(ROOT / "dist" / "cli.js")]


class Commands:
    """Runs `tiltyard` in a folder that is also its home, with no inherited key or address."""

    def __init__(self, folder):
        self.folder = folder
        self.started = []

    def start(self, *words, **env):
        env = {"PATH": os.environ["PATH"], "HOME": str(self.folder), **env}
        pipes = {"stdout": subprocess.PIPE, "text": True}
        self.started.append(
            subprocess.Popen([*TILTYARD, *words], cwd=self.folder, env=env, **pipes)
        )
        return self.started[-1]

    def run(self, *words, **env):
        process = self.start(*words, **env)
        output = process.stdout.read()
        assert process.wait() == 0, output
        return output.strip()

    def serve(self, *words):
        """Starts a server, and gives its process and its address."""
        process = self.start(*words, "--json")
        text = ""
        for line in process.stdout:
            text += line
            if line.rstrip().endswith("}") and not line.startswith(" "):
                return process, json.loads(text)["url"]
        raise AssertionError(f"The server did not start: {text}")


@pytest.fixture
def commands(tmp_path, monkeypatch):
    for name in ("TILTYARD_URL", "TILTYARD_TOKEN", "TILTYARD_GAME"):
        monkeypatch.delenv(name, raising=False)
    commands = Commands(tmp_path)
    yield commands
    for process in commands.started:
        process.kill()
        process.wait()
        process.stdout.close()
