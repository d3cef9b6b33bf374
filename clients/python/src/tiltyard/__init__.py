"""Play and train on Tiltyard's games. The rules stay on the server."""

from tiltyard.agent import play, play_async
from tiltyard.episodes import Episodes, Step
from tiltyard.game_env import GameEnv
from tiltyard.types import Move, Observation, Result, Talk, TiltyardError

__all__ = [
    "Episodes",
    "GameEnv",
    "Move",
    "Result",
    "Observation",
    "Step",
    "Talk",
    "TiltyardError",
    "play",
    "play_async",
]
