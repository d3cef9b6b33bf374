"""An agent unaware of metering. It asks through each SDK, then plays the answer and resigns."""

import asyncio
import json
import os
import urllib.request

from agents import Agent, Runner, set_tracing_disabled
from anthropic import Anthropic
from openai import OpenAI

GPT, CLAUDE = "gpt-6.1-terra", "claude-sonnet-5-6"
PROMPT = "Your move."
messages = [{"role": "user", "content": PROMPT}]
gpt, claude = OpenAI(), Anthropic()

answers = [
    claude.messages.create(model=CLAUDE, max_tokens=1000, messages=messages).content[0].text,
    gpt.responses.create(model=GPT, input=PROMPT).output_text,
    gpt.chat.completions.create(model=GPT, messages=messages).choices[0].message.content,
]
with claude.messages.stream(model=CLAUDE, max_tokens=1000, messages=messages) as message:
    answers.append(message.get_final_text())
with gpt.responses.stream(model=GPT, input=PROMPT) as response:
    answers.append(response.get_final_response().output_text)
chunks = gpt.chat.completions.create(model=GPT, messages=messages, stream=True)
answers.append("".join(chunk.choices[0].delta.content or "" for chunk in chunks))


async def ask_agent() -> None:
    set_tracing_disabled(True)
    agent = Agent(name="player", model=GPT)
    answers.append((await Runner.run(agent, PROMPT)).final_output)
    streamed = Runner.run_streamed(agent, PROMPT)
    async for _ in streamed.stream_events():
        pass
    answers.append(streamed.final_output)


asyncio.run(ask_agent())
(move,) = set(answers)

headers = {
    "authorization": f"Bearer {os.environ['TILTYARD_TOKEN']}",
    "accept": "application/json, text/event-stream",
    "content-type": "application/json",
}
for name, arguments in [("make_move", {"move": move, "turn": 1}), ("resign", {})]:
    params = {"name": name, "arguments": arguments}
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})
    request = urllib.request.Request(os.environ["TILTYARD_URL"], body.encode(), headers)
    urllib.request.urlopen(request).read()
