"""A complete agent on the official `mcp` package and Python 3.11. It plays one match of any game.

tiltyard match connect4 'exec:python agent.py' bot:greedy
TILTYARD_URL=http://127.0.0.1:7411/mcp TILTYARD_TOKEN=... python agent.py [GAME [OPPONENT]]
"""

import asyncio
import json
import os
import sys

import httpx
from mcp import ClientSession
from mcp.client.streamable_http import streamable_http_client


class Refused(Exception):
    """The arena turned a call down, and said why."""


async def choose_move(rules, sight):
    """Put your own play here: the rules and sight["board"] are all that a model needs."""
    return sight["legal_moves"][len(sight["legal_moves"]) // 2]


async def play(session, game, opponent=None):
    async def call(name, **arguments):
        result = await session.call_tool(name, arguments)
        if result.isError:
            raise Refused(result.content[0].text)
        return result.structuredContent

    await session.initialize()
    rules = (await call("get_rules", game=game))["rules"]
    sight = await call("join_match", game=game, opponent=opponent)
    if sight["status"] == "waiting":
        # With no opponent named, an arena waits for another outside agent, and says so here.
        print(sight["board"], file=sys.stderr)
    while sight["status"] != "finished":
        if sight["status"] == "waiting":
            sight = await call("wait_for_turn", match=sight["match"])
        else:
            move = await choose_move(rules, sight)
            sight = await call("make_move", match=sight["match"], turn=sight["turn"], move=move)
    print(json.dumps({"match": sight["match"], "seat": sight["seat"], **sight["result"]}))


async def main(game=os.environ.get("TILTYARD_GAME", "connect4"), opponent=None):
    url = os.environ.get("TILTYARD_URL", "http://127.0.0.1:7411/mcp")
    headers = {"Authorization": f"Bearer {os.environ['TILTYARD_TOKEN']}"}
    # A call may wait 25 seconds for the other seat, which is longer than httpx would.
    async with (
        httpx.AsyncClient(headers=headers, timeout=60) as http,
        streamable_http_client(url, http_client=http) as (reader, writer, _),
        ClientSession(reader, writer) as session,
    ):
        try:
            await play(session, game, opponent)
        except Refused as refusal:
            return str(refusal)


if __name__ == "__main__":
    try:
        sys.exit(asyncio.run(main(*sys.argv[1:])))
    except* httpx.HTTPError as faults:
        sys.exit(f"Check TILTYARD_URL and TILTYARD_TOKEN. {faults.exceptions[0]}")
