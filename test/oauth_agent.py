"""Signs in by the Python SDK's own flow. Prints the address to open, and reads where it led."""

import asyncio
import sys
from urllib.parse import parse_qs, urlparse

import httpx
from mcp import ClientSession
from mcp.client.auth import OAuthClientProvider
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.auth import OAuthClientMetadata


class Storage:
    tokens = client = None

    async def get_tokens(self):
        return self.tokens

    async def set_tokens(self, tokens):
        self.tokens = tokens

    async def get_client_info(self):
        return self.client

    async def set_client_info(self, client):
        self.client = client


async def show(address):
    print(address, flush=True)


async def read_callback():
    query = parse_qs(urlparse(input()).query)
    return query["code"][0], query["state"][0]


async def main(url, callback):
    metadata = OAuthClientMetadata(client_name="Ada's chat", redirect_uris=[callback])
    auth = OAuthClientProvider(url, metadata, Storage(), show, read_callback)
    async with (
        httpx.AsyncClient(auth=auth) as http,
        streamable_http_client(url, http_client=http) as (read, write, _),
        ClientSession(read, write) as session,
    ):
        await session.initialize()
        joined = await session.call_tool("join_match", {"game": "connect4", "opponent": "human"})
        print(joined.structuredContent["note"])


asyncio.run(main(*sys.argv[1:]))
