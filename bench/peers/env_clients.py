"""Random play in 256 episodes at once: `Episodes URL` or `GenericEnvClient URL`.

It answers each line of input with a burst of play, and prints its moves and its own CPU seconds.
"""

import asyncio
import json
import random
import sys
import time

EPISODES = 256
ROUNDS = 20


def episodes(url):
    from tiltyard import Episodes

    client = Episodes(url)
    client.reset([None] * EPISODES)

    def burst():
        for _ in range(ROUNDS):
            steps = client.step([random.choice(step.legal_moves) for step in client.steps])
            client.reset({number: None for number, step in enumerate(steps) if step.done})

    return burst


def generic(url):
    from openenv import GenericEnvClient

    async def start():
        client = GenericEnvClient(base_url=url, websocket_ping_interval_s=None)
        await client.connect()
        return client, await client.reset()

    async def play(client, step):
        for _ in range(ROUNDS):
            step = await client.step({"move": random.choice(step.observation["legal_moves"])})
            if step.done:
                step = await client.reset()
        return client, step

    async def play_all():
        clients[:] = await asyncio.gather(*(play(*one) for one in clients))

    loop = asyncio.new_event_loop()
    clients = [loop.run_until_complete(start()) for _ in range(EPISODES)]

    def burst():
        loop.run_until_complete(play_all())

    return burst


burst = {"Episodes": episodes, "GenericEnvClient": generic}[sys.argv[1]](sys.argv[2])
for _ in sys.stdin:
    start = time.process_time()
    burst()
    print(json.dumps({"moves": EPISODES * ROUNDS, "cpu": time.process_time() - start}), flush=True)
