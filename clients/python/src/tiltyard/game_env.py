"""The environment class for TRL's `GRPOTrainer(environment_factory=...)`."""

import secrets
import zlib
from collections.abc import Callable
from typing import Any

from tiltyard.episodes import USUAL_URL, Action, Episodes, Step
from tiltyard.types import TiltyardError

SETTINGS = ("game", "options", "seats", "seat", "opponent", "remove_luck", "opening")


def without_none(values: dict[str, Any]) -> dict[str, Any]:
    """A dataset fills a column with None in the rows that lack it."""
    return {name: value for name, value in values.items() if value is not None}


class GameEnv:
    """One episode at a time. TRL offers every other public method to the model as a tool.

    Args:
        url: The address of `tiltyard env`.
        rival: For self-play, a function that acts for the other seats in place of the bots.
        settings: Those of the protocol's `reset`. A column of the same name overrides each.
    """

    def __init__(
        self, url: str = USUAL_URL, rival: Callable[[Step], Action] | None = None, **settings: Any
    ) -> None:
        self._episodes = Episodes(url)
        self._rival = rival
        self._settings = settings
        self._seat = 0
        self._fault: Exception | None = None

    def reset(self, **row: Any) -> str:
        """Starts the episode of a row's `seed`, and gives the rules and the board."""
        own = without_none({name: row.get(name) for name in SETTINGS})
        settings = {**self._settings, **own, "reply": "tool"}
        settings["options"] = without_none(settings.get("options", {}))
        seed = secrets.token_hex(16) if row.get("seed") is None else row["seed"]
        if self._rival:
            settings["opponent"] = "self"
        self._fault = None
        (step,) = self._episodes.reset([seed], **settings)
        self._seat = step.seat
        if self._rival:
            self._seat = settings.get("seat", zlib.crc32(str(seed).encode()) % step.seats)
        return f"{step.system_prompt}\n\n{self._next_prompt(step)}"

    def make_move(self, move: str, say: str = "", to: str = "") -> str:
        """Play your move.

        Args:
            move: One legal move
            say: A remark to the other seats
            to: In a game with whispers, the one seat that hears say
        """
        call = {
            "function": {"name": "make_move", "arguments": {"move": move, "say": say, "to": to}}
        }
        try:
            return self._next_prompt(self._episodes.step([{"tool_calls": [call]}])[0])
        except Exception as fault:
            self._fault = fault
            raise

    def get_reward(self) -> float:
        """From 0 to 1. An episode that the model did not finish gets 0."""
        # TRL shows a tool's exception to the model. Scoring that as a loss would train on noise.
        if self._fault:
            raise self._fault
        rewards = self._episodes.steps[0].rewards
        return float(rewards[self._seat]) if rewards else 0.0

    def _next_prompt(self, step: Step) -> str:
        while self._rival and not step.done and step.seat != self._seat:
            (step,) = self._episodes.step([self._rival(step)])
        if step.seat == self._seat:
            return step.prompt
        if not step.done:
            raise TiltyardError(
                "GameEnv plays one seat. Name a bot as `opponent`, or give `rival`."
            )
        return "The match is over."
