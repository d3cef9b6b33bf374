"""Plays one episode through OpenEnv's generic client, and prints what it saw."""

import json
import sys

from openenv import GenericEnvClient

with GenericEnvClient(base_url=sys.argv[1]).sync() as client:
    step = client.reset(seed=1)
    first = step.observation
    refused = client.step({"move": "99"}).observation["prompt"]
    while not step.done:
        step = client.step({"move": step.observation["legal_moves"][0]})
    seen = {"first": first, "refused": refused, "last": step.observation, "reward": step.reward}
    print(json.dumps({**seen, "state": client.state()}))
