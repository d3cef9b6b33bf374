"""A model plays one match of any game. Usage: python agent.py [GAME [OPPONENT]]"""

import sys

from openai import OpenAI

import tiltyard


def choose(obs):
    task = f"{obs.refusal or ''}\nReply with only one of: {', '.join(obs.legal_moves)}"
    messages = [{"role": "user", "content": f"{obs.rules}\n\n{obs.board}\n{task}"}]
    reply = OpenAI().chat.completions.create(model="gpt-6-luna", messages=messages)
    return reply.choices[0].message.content or ""


print(tiltyard.play(choose, *sys.argv[1:]))
