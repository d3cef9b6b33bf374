"""Plays the middle legal move through the Python client, and prints the result."""

import json
import sys

import tiltyard

last = tiltyard.play(lambda obs: obs.legal_moves[len(obs.legal_moves) // 2], *sys.argv[1:])
print(json.dumps({"match": last.match, "seat": last.seat, **last.result}))
