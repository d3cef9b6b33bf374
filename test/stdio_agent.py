"""Plays a match through a server that it starts, whose command is given as JSON."""

import asyncio
import json
import sys

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


async def main():
    server = StdioServerParameters(**json.loads(sys.argv[1]))
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()

        async def call(tool, **arguments):
            return (await session.call_tool(tool, arguments)).structuredContent

        observation = await call("join_match", game="clash", opponent="bot:greedy")
        while observation["status"] != "finished":
            if observation["status"] == "waiting":
                observation = await call("wait_for_turn")
            else:
                observation = await call(
                    "make_move", turn=observation["turn"], move=observation["legal_moves"][0]
                )
        print(json.dumps(observation["result"]))


asyncio.run(main())
