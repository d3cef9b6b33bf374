"""A model plays one match of any game. Usage: python agent.py [GAME [OPPONENT]]"""

import sys

from openai import OpenAI

import tiltyard


def choose(sight):
    task = f"{sight.refusal or ''}\nReply with only one of: {', '.join(sight.legal_moves)}"
    messages = [{"role": "user", "content": f"{sight.rules}\n\n{sight.board}\n{task}"}]
    reply = OpenAI().chat.completions.create(model="gpt-6-luna", messages=messages)
    return reply.choices[0].message.content or ""


print(tiltyard.play(choose, *sys.argv[1:]))
