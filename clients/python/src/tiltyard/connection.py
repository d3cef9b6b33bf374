"""An MCP session with an arena, which outlasts a restart of the arena."""

import json
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.metadata import version
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import anyio
from mcp import ClientSession
from mcp.client.streamable_http import streamable_http_client

from tiltyard.types import Refusal, TiltyardError

# Each major version of mcp has its own HTTP library, with the same interface.
if TYPE_CHECKING or not version("mcp").startswith("1."):
    import httpx2 as httpx
else:
    import httpx

RETRY_EVERY = 0.25
# A call waits up to 25 seconds for the other seats.
TIMEOUT = 60
# A rate limit, and what a proxy answers while the arena behind it restarts.
TRANSIENT = {429, 502, 503, 504}


def endpoint(typed: str) -> str:
    """The MCP endpoint of an arena. A bare origin will do."""
    url = urlsplit(typed.strip())
    if url.scheme not in ("http", "https") or not url.hostname or url.password:
        raise TiltyardError("Write the arena's address like http://127.0.0.1:7411/mcp.")
    return url._replace(path="/mcp" if url.path in ("", "/") else url.path).geturl()


def reason_in(response: httpx.Response) -> str:
    try:
        return str(response.json()["error"]["message"])
    except (ValueError, KeyError, TypeError):
        return f"{response.url} answered with HTTP status {response.status_code}."


class RetryingClient(httpx.AsyncClient):
    """Retries calls to an arena that it has reached before."""

    reached = False
    retry_for = 0.0

    async def send(self, request: httpx.Request, **options: Any) -> httpx.Response:
        if request.method != "POST":
            return await super().send(request, **options)
        message = json.loads(request.content)
        try:
            return await self._retry(request, message.get("params", {}).get("name"), options)
        except TiltyardError as fault:
            # An exception here would cancel the whole session. This fails only the one call.
            error = {"code": -32000, "message": str(fault)}
            body = {"jsonrpc": "2.0", "id": message.get("id"), "error": error}
            return httpx.Response(200, json=body, request=request)

    async def _retry(
        self, request: httpx.Request, tool: str | None, options: dict[str, Any]
    ) -> httpx.Response:
        deadline = None
        while True:
            try:
                response = await super().send(request, **{**options, "stream": False})
            except httpx.TransportError as error:
                cause = str(error) or type(error).__name__
                fault = f"Cannot reach the arena at {request.url} ({cause}). Is it running?"
                undelivered = isinstance(error, httpx.ConnectError)
            else:
                if response.is_success:
                    self.reached = True
                    return response
                fault = reason_in(response)
                if response.status_code not in TRANSIENT:
                    raise TiltyardError(fault)
                undelivered = response.status_code == 429
            deadline = deadline or time.monotonic() + self.retry_for
            # Every call is safe to send twice but a join, which could start a second match.
            safe = undelivered or tool != "join_match"
            if not (self.reached and safe and time.monotonic() < deadline):
                raise TiltyardError(fault)
            await anyio.sleep(RETRY_EVERY)


class Connection:
    def __init__(self, session: ClientSession) -> None:
        self._session = session

    async def call(self, tool: str, **arguments: Any) -> dict[str, Any]:
        given = {name: value for name, value in arguments.items() if value is not None}
        try:
            result = await self._session.call_tool(tool, given)
        except Exception as error:
            raise TiltyardError(str(error)) from error
        # The protocol's names, which both major versions of mcp agree on.
        reply = result.model_dump(by_alias=True)
        if reply["isError"]:
            raise Refusal("".join(block.get("text", "") for block in reply["content"]))
        return dict(reply["structuredContent"])


@asynccontextmanager
async def connect(url: str, token: str, retry_for: float) -> AsyncIterator[Connection]:
    if not (token.isascii() and token.isprintable()):
        raise TiltyardError("The token has characters that no token has.")
    address = endpoint(url)
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    http = RetryingClient(headers=headers, timeout=TIMEOUT)
    http.retry_for = retry_for
    stack = AsyncExitStack()
    try:
        await stack.enter_async_context(http)
        transport = streamable_http_client(address, http_client=http, terminate_on_close=False)
        reader, writer, *_ = await stack.enter_async_context(transport)
        session = await stack.enter_async_context(ClientSession(reader, writer))
        try:
            await session.initialize()
        except Exception as error:
            raise TiltyardError(str(error)) from None
        yield Connection(session)
    finally:
        # Closed without the exception, which mcp's task groups would wrap in an ExceptionGroup.
        await stack.aclose()
