"""What an agent is given, and what it gives back. The names are those of the MCP tools."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal, NotRequired, TypedDict


class TiltyardError(Exception):
    """The server cannot be reached, or refused a request. A refused move is not an error."""


class Refusal(TiltyardError):
    """A tool turned a call down, and said why."""


class Result(TypedDict):
    scores: list[float]
    winner: int | None
    winners: NotRequired[list[int]]
    ranks: list[int]
    reason: str


class Talk(TypedDict):
    limit: int
    whispers: bool


@dataclass(frozen=True)
class Observation:
    """All that a seat may know now."""

    match: str
    game: str
    seat: int
    status: Literal["your_turn", "waiting", "finished"]
    turn: int
    board: str
    """The view as text."""
    legal_moves: list[str]
    rules: str = field(default="", repr=False)
    state: Any = None
    """The view as data."""
    talk: Talk | None = None
    result: Result | None = None
    refusal: str | None = None
    """Why the last attempt in this turn was refused."""


@dataclass(frozen=True)
class Move:
    """A move with a remark or a note."""

    move: str
    say: str | None = None
    to: int | str | None = None
    """In a game with whispers, the one seat that hears `say`."""
    note: str | None = None
    """Private reasoning, which only the log and its replay show."""


def observation_from(data: dict[str, Any]) -> Observation:
    """Ignores the fields that a newer server may add."""
    return Observation(
        **{each.name: data[each.name] for each in fields(Observation) if each.name in data}
    )
