"""Play and train on Tiltyard's games. The rules stay on the server."""

from tiltyard.agent import play, play_async
from tiltyard.types import Move, Result, Sight, Talk, TiltyardError

__all__ = ["Move", "Result", "Sight", "Talk", "TiltyardError", "play", "play_async"]
