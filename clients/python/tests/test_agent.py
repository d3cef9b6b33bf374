import asyncio
import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from conftest import ROOT

from tiltyard import Move, TiltyardError, play, play_async


class Arena:
    def __init__(self, commands):
        self.commands = commands
        self.process, self.url = commands.serve("serve", "--port", "0")
        self.access = {"url": self.url, "token": commands.run("token", "add", "ada")}

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        """Returns at once, so the next call finds the port closed or its wait cut off."""
        self.kill()
        self.process = self.commands.start("serve", "--port", self.url.rsplit(":", 1)[1])

    def log(self, observation):
        path = next(self.commands.folder.rglob(f"{observation.match}.jsonl"))
        return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.fixture
def arena(commands):
    return Arena(commands)


def first(observation):
    return observation.legal_moves[0]


def test_a_refused_move_is_asked_again_with_the_reason(arena):
    seen = []

    def choose(observation):
        seen.append(observation)
        return first(observation) if observation.refusal else "99"

    last = play(choose, "connect4", "bot:greedy", **arena.access)
    assert last.result["reason"] == "played"
    assert [observation.turn for observation in seen[:4]] == [seen[0].turn] * 2 + [
        seen[0].turn + 1
    ] * 2
    assert "Attempts left this turn: 2" in seen[1].refusal
    assert seen[2].refusal is None
    assert "column" in seen[0].rules and seen[0].state

    assert play(lambda _: "", "leduc", "bot:greedy", **arena.access).result["reason"] == (
        "illegal_moves"
    )
    assert play(lambda _: None, "leduc", "bot:greedy", **arena.access).result["reason"] == (
        "resigned"
    )


def test_say_to_and_note_reach_the_log(arena):
    def choose(observation):
        other = 1 if observation.seat == 0 else 0
        return Move(first(observation), say="Trust me", to=other, note="é" * 100_000)

    last = play(choose, "scuttle", "bot:random", seed=1, **arena.access)
    own = [line for line in arena.log(last) if line["type"] == "move" and line["seat"] == last.seat]
    assert (own[0]["say"], own[0]["to"]) == ("Trust me", 1 if last.seat == 0 else 0)
    assert own[0]["note"].startswith("éé")


def test_a_match_outlasts_restarts_and_no_turn_is_asked_twice(arena):
    turns = []

    def choose(observation):
        turns.append(observation.turn)
        if len(turns) in (1, 3):
            arena.restart()
        return first(observation)

    last = play(choose, "connect4", "bot:random", seed=1, **arena.access)
    assert last.result["reason"] == "played"
    assert len(turns) > 3 and len(set(turns)) == len(turns)


def test_two_async_agents_meet_and_a_restart_cuts_off_a_wait(arena):
    other = {**arena.access, "token": arena.commands.run("token", "add", "bob")}
    asked = []

    async def choose(observation):
        asked.append(observation)
        if len(asked) == 3:
            arena.restart()
        return first(observation)

    async def both():
        matches = (play_async(choose, "connect4", **access) for access in (arena.access, other))
        return await asyncio.gather(*matches)

    one, two = asyncio.run(both())
    assert (one.match, one.result) == (two.match, two.result)
    assert one.result["reason"] == "played"


def test_errors_name_their_cause(arena):
    with pytest.raises(TiltyardError, match="token is not known"):
        play(first, "connect4", url=arena.url, token="wrong")
    with pytest.raises(TiltyardError, match="connect4"):
        play(first, "conect4", **arena.access)
    with pytest.raises(TiltyardError, match="TILTYARD_GAME"):
        play(first, **arena.access)
    with pytest.raises(TiltyardError, match="like http://"):
        play(first, "connect4", url="localhost:7411")
    with pytest.raises(TypeError, match="not list"):
        play(lambda observation: observation.legal_moves, "leduc", "bot:random", **arena.access)
    with pytest.raises(SystemExit, match="75"):
        play(lambda _: sys.exit(75), "leduc", "bot:random", **arena.access)
    with pytest.raises(ZeroDivisionError):
        asyncio.run(play_async(lambda _: 1 // 0, "leduc", "bot:random", **arena.access))

    def last_words(observation):
        arena.kill()
        return first(observation)

    with pytest.raises(TiltyardError, match="Cannot reach the arena"):
        play(last_words, "leduc", "bot:random", retry_for=0.5, **arena.access)
    with pytest.raises(TiltyardError, match="Cannot reach the arena"):
        play(first, "leduc", **arena.access)


def test_the_example_calls_a_model_and_recovers_from_a_refused_move(commands):
    prompts = []

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["content-length"])))
            prompts.append(request["messages"][-1]["content"])
            message = {"role": "assistant", "content": "99" if len(prompts) == 1 else "1"}
            reply = {
                "model": request["model"],
                "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
                "usage": {"prompt_tokens": 300, "completion_tokens": 1},
            }
            self.send_response(200)
            self.send_header("content-type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

    example = ROOT / "examples" / "agent.py"
    assert len([line for line in example.read_text().splitlines() if line]) <= 10
    spec = f"exec:'{sys.executable}' '{example}'"
    agent = {"spec": spec, "env": ["OPENAI_API_KEY", "OPENAI_BASE_URL", "PYTHONPATH"]}
    (commands.folder / "tiltyard.yaml").write_text(json.dumps({"agents": {"mine": agent}}))
    with HTTPServer(("127.0.0.1", 0), Model) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        report = commands.run(
            *("match", "connect4", "mine", "bot:random", "--seed", "1", "--json"),
            OPENAI_API_KEY="dummy",
            OPENAI_BASE_URL=f"http://127.0.0.1:{server.server_port}/v1",
            PYTHONPATH=str(ROOT / "clients" / "python" / "src"),
        )
        server.shutdown()
    assert json.loads(report)["result"]["reason"] == "played"
    assert "Attempts left" in prompts[1] and "Attempts left" not in prompts[2]
