"""Plays one match with a function from what a seat sees to a move."""

import inspect
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any

from anyio.from_thread import start_blocking_portal

from tiltyard.types import Move, Observation, Refusal, TiltyardError, observation_from

if TYPE_CHECKING:
    from tiltyard.connection import Connection

Choice = str | int | Move | None
Chooser = Callable[[Observation], Choice | Awaitable[Choice]]

NONE_LEFT = "No match is left for you."
RETRY_FOR = 30.0
# As much as the arena keeps of each, and together within the size of one request.
LONGEST = {"move": 500, "say": 2500, "note": 10_000}


class Seat:
    """A seat that is to act, or whose match is over."""

    observation: Observation

    def __init__(self, arena: "Connection") -> None:
        self._arena = arena
        self._rules = ""

    async def join(self, game: str, opponent: str | None, seed: str | int | None) -> None:
        request = {"game": game, "opponent": opponent, "seed": seed, "format": "json"}
        data = await self._wait(await self._arena.call("join_match", **request))
        # Asked once the match has started, since its options decide the rules.
        self._rules = (await self._arena.call("get_rules", game=game))["rules"]
        self._show(data)

    async def submit(self, choice: Choice) -> None:
        match, turn = self.observation.match, self.observation.turn
        refusal = None
        try:
            if choice is None:
                data = await self._arena.call("resign", match=match)
            else:
                move = arguments_of(choice)
                data = await self._arena.call(
                    "make_move", match=match, turn=turn, format="json", **move
                )
        except Refusal as error:
            refusal = str(error)
            data = {"match": match, "status": "waiting"}
        data = await self._wait(data)
        self._show(data, refusal if data["turn"] == turn else None)

    async def _wait(self, data: dict[str, Any]) -> dict[str, Any]:
        while data["status"] == "waiting":
            data = await self._arena.call("wait_for_turn", match=data["match"], format="json")
        return data

    def _show(self, data: dict[str, Any], refusal: str | None = None) -> None:
        self.observation = observation_from({**data, "rules": self._rules, "refusal": refusal})


def arguments_of(choice: str | int | Move) -> dict[str, Any]:
    if not isinstance(choice, str | int | Move):
        raise TypeError(f"An agent returns a str, a Move or None, not {type(choice).__name__}.")
    given = vars(choice if isinstance(choice, Move) else Move(str(choice)))
    return {
        name: str(text)[: LONGEST.get(name)] for name, text in given.items() if text is not None
    }


@asynccontextmanager
async def seated(
    game: str | None,
    opponent: str | None,
    url: str | None,
    token: str | None,
    seed: str | int | None,
    retry_for: float,
) -> AsyncIterator[Seat | None]:
    # Imported here, so that a trainer that only uses the environment does not load mcp.
    from tiltyard.connection import connect

    url = url or os.environ.get("TILTYARD_URL") or "http://127.0.0.1:7411/mcp"
    token = token or os.environ.get("TILTYARD_TOKEN", "")
    game = game or os.environ.get("TILTYARD_GAME")
    if not game:
        raise TiltyardError("Give the game, or set TILTYARD_GAME.")
    async with connect(url, token.strip(), retry_for) as arena:
        seat = Seat(arena)
        try:
            await seat.join(game, opponent, seed)
        except Refusal as refusal:
            if not str(refusal).startswith(NONE_LEFT):
                raise
            yield None
        else:
            yield seat


async def resolved(choice: Choice | Awaitable[Choice]) -> Choice:
    return await choice if inspect.isawaitable(choice) else choice


def play(
    choose: Chooser,
    game: str | None = None,
    opponent: str | None = None,
    *,
    url: str | None = None,
    token: str | None = None,
    seed: str | int | None = None,
    retry_for: float = RETRY_FOR,
) -> Observation | None:
    """Plays one match, and gives its last observation, or None if a tournament has no match left.

    Args:
        choose: Gives a move, a `Move`, or None to resign. After a refused move it is called again,
            with the reason in `observation.refusal`. It may be async.
        game: By default, TILTYARD_GAME.
        opponent: Leave it out for the next scheduled match, or for another outside agent.
        url: By default, TILTYARD_URL, or else the usual address of `tiltyard serve`.
        token: By default, TILTYARD_TOKEN.
        seed: Makes the match repeatable, and unrated.
        retry_for: The seconds to wait for an arena that is restarting.
    """
    # The session runs on its own thread, so that `choose` is free to block or to run an event loop.
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(
            seated(game, opponent, url, token, seed, retry_for)
        ) as seat,
    ):
        while seat and seat.observation.status != "finished":
            portal.call(seat.submit, portal.call(resolved, choose(seat.observation)))
        return seat.observation if seat else None


async def play_async(
    choose: Chooser,
    game: str | None = None,
    opponent: str | None = None,
    *,
    url: str | None = None,
    token: str | None = None,
    seed: str | int | None = None,
    retry_for: float = RETRY_FOR,
) -> Observation | None:
    """`play` on the caller's event loop, for several matches at once."""
    async with seated(game, opponent, url, token, seed, retry_for) as seat:
        while seat and seat.observation.status != "finished":
            await seat.submit(await resolved(choose(seat.observation)))
        return seat.observation if seat else None
