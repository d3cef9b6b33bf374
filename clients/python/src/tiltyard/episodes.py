"""Many episodes of `tiltyard env` at once, over one connection."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, Self
from urllib.parse import urlsplit

from tiltyard.types import Move, Result, TiltyardError

USUAL_URL = "http://127.0.0.1:7412"
# The server's limit on a frame, less room for what surrounds a batch.
FRAME_LIMIT = 2**20 - 100

Action = str | int | Move | Mapping[str, Any]
"""A move, or a model's reply as it came: `{"reply": text, "tool_calls": [...]}`."""


@dataclass(slots=True)
class Step:
    """What a model in the seat to act would be sent now, and how the episode stands."""

    seat: int
    seats: int
    system_prompt: str
    tool: dict[str, Any] | None
    history: Sequence[dict[str, Any]]
    """The refused attempts of this turn, each with its `prompt` and `action`."""
    prompt: str
    legal_moves: list[str]
    reward: float
    done: bool
    rewards: list[float] | None
    """At the end, each seat's reward."""
    result: Result | None

    @property
    def messages(self) -> list[dict[str, str]]:
        """The conversation of this turn, for a model that replies in text."""
        messages = [{"role": "system", "content": self.system_prompt}]
        for attempt in self.history:
            action = attempt["action"]
            reply = action.get("reply") or f"Move: {action.get('move', '')}"
            messages.append({"role": "user", "content": attempt["prompt"]})
            messages.append({"role": "assistant", "content": reply})
        return [*messages, {"role": "user", "content": self.prompt}]


def step_from(data: dict[str, Any], earlier: Step | None) -> Step:
    """What does not change within an episode comes only with its first observation."""
    seen = data["observation"]
    return Step(
        seen["seat"],
        earlier.seats if earlier else seen["seats"],
        earlier.system_prompt if earlier else seen["system_prompt"],
        earlier.tool if earlier else seen.get("tool"),
        seen.get("history", ()),
        seen["prompt"],
        seen["legal_moves"],
        data["reward"],
        data["done"],
        seen.get("rewards"),
        seen.get("result"),
    )


def data_of(action: Action) -> dict[str, Any]:
    if isinstance(action, str | int):
        return {"move": action}
    return dict(vars(action) if isinstance(action, Move) else action)


def batches(frames: list[dict[str, Any]]) -> Iterator[tuple[list[dict[str, Any]], str]]:
    """Splits frames into batches that the server takes. A number of numpy's goes as its text."""
    text = json.dumps({"type": "batch", "data": frames}, separators=(",", ":"), default=str)
    if len(text) <= FRAME_LIMIT:
        yield frames, text
    elif len(frames) == 1:
        raise TiltyardError(f"The action for episode {frames[0]['id']} is larger than 1 MiB.")
    else:
        yield from batches(frames[: len(frames) // 2])
        yield from batches(frames[len(frames) // 2 :])


class Episodes:
    """Episodes numbered from 0. `settings` are those of the protocol's `reset`."""

    def __init__(self, url: str = USUAL_URL, **settings: Any) -> None:
        # Imported here, so that an agent, which is started for each match, does not load it.
        from websockets.exceptions import WebSocketException
        from websockets.sync.client import connect

        self.steps: list[Step] = []
        """The latest step of each episode."""
        self._settings = settings
        self._faults = (OSError, WebSocketException)
        self._stack = ExitStack()
        parts = urlsplit(url)
        scheme = {"http": "ws", "https": "wss"}.get(parts.scheme, parts.scheme)
        path = parts.path.rstrip("/").removesuffix("/ws") + "/ws"
        address = parts._replace(scheme=scheme, path=path).geturl()
        try:
            # No pings, since a batch of strong bots' moves can keep the server from answering.
            self._socket = self._stack.enter_context(
                connect(address, compression=None, max_size=None, ping_interval=None, proxy=None)
            )
        except self._faults as error:
            raise TiltyardError(f"Cannot reach `tiltyard env` at {url} ({error}).") from None

    def reset(
        self, seeds: Iterable[str | int | None] | Mapping[int, str | int | None], **settings: Any
    ) -> list[Step]:
        """Starts an episode for each seed. A mapping from numbers to seeds restarts only those."""
        if isinstance(seeds, str):
            raise TypeError("Give a list of seeds, one for each episode.")
        if not isinstance(seeds, Mapping):
            seeds = dict(enumerate(seeds))
            del self.steps[len(seeds) :]
        elif not all(0 <= number < len(self.steps) for number in seeds):
            raise IndexError(f"There are only {len(self.steps)} episodes to restart.")
        shared = {**self._settings, **settings}
        return self._send(
            [
                {"id": number, "type": "reset", "data": {**shared, "seed": seed}}
                for number, seed in seeds.items()
            ]
        )

    def step(self, actions: Sequence[Action | None]) -> list[Step]:
        """Takes an action for each episode. One that is done, or is given None, stays as it is."""
        if isinstance(actions, str) or len(actions) != len(self.steps):
            raise ValueError(f"Give a list of {len(self.steps)} actions, one for each episode.")
        return self._send(
            [
                {"id": number, "type": "step", "data": data_of(action)}
                for number, action in enumerate(actions)
                if action is not None and not self.steps[number].done
            ]
        )

    def close(self) -> None:
        self._stack.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _send(self, frames: list[dict[str, Any]]) -> list[Step]:
        steps, fault = self.steps, None
        for sent, text in list(batches(frames)):
            for frame, answer in zip(sent, self._exchange(text), strict=True):
                number, data = frame["id"], answer["data"]
                if answer["type"] == "error":
                    fault = fault or f"Episode {number}: {data['message']}"
                elif frame["type"] == "step":
                    steps[number] = step_from(data, steps[number])
                elif number <= len(steps):
                    steps[number : number + 1] = [step_from(data, None)]
        if fault:
            raise TiltyardError(fault)
        return list(steps)

    def _exchange(self, text: str) -> list[dict[str, Any]]:
        try:
            self._socket.send(text)
            answer = json.loads(self._socket.recv())
        except self._faults as error:
            raise TiltyardError(f"The connection to `tiltyard env` is lost ({error}).") from None
        except KeyboardInterrupt:
            # The answer is still on its way, and would be taken for that of the next request.
            self.close()
            raise
        if answer["type"] == "error":
            raise TiltyardError(answer["data"]["message"])
        return list(answer["data"])
