"""OpenSpiel's rules as a process: a JSON request on each line, and a JSON answer to each."""

import json
import sys
import tempfile

import pyspiel


def load(name, parameters, instance=None):
    if instance is None:
        return pyspiel.load_game(name, parameters)
    # A bargaining game reads its pools and values from a file.
    with tempfile.NamedTemporaryFile("w") as file:
        print(instance, file=file, flush=True)
        return pyspiel.load_game(name, {**parameters, "instances_file": file.name})


for line in sys.stdin:
    request = json.loads(line)
    if "start" in request:
        state = load(**request["start"]).new_initial_state()
        deal = iter(request["deal"])
    else:
        state.apply_action(request["action"])
    while state.is_chance_node():
        outcome = next(deal)
        if outcome not in state.legal_actions():
            raise ValueError(f"{outcome} cannot be dealt in {state}")
        state.apply_action(outcome)
    answer = {
        "player": None if state.is_terminal() else state.current_player(),
        "actions": {state.action_to_string(action): action for action in state.legal_actions()},
        "returns": state.returns(),
    }
    print(json.dumps(answer), flush=True)
