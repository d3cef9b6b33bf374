"""Random self-play in a peer's library, with an observation at each move: LIBRARY GAME.

It answers each line of input with a burst of play, and prints the moves for each CPU second.
"""

import json
import random
import sys
import time
from contextlib import redirect_stdout

WARM_UP_SECONDS = 0.2
BURST_SECONDS = 0.4
# Where Tiltyard's chess ends by default. No other game here lasts as long.
MOST_MOVES = 300


def textarena_moves(name, state, prompt):
    """TextArena lists no legal moves, except in the text of chess."""
    if name.startswith("ConnectFour"):
        return [f"[{column}]" for column, cell in enumerate(state["board"][0]) if cell == "."]
    if name.startswith("Chess"):
        return prompt.rpartition("Valid moves: ")[2].partition("\n")[0].split(", ")
    if name.startswith("Poker"):
        return ["[fold]", "[call]", "[call]", "[raise 20]"]
    count, face = state["current_bid"]["quantity"], max(state["current_bid"]["face_value"], 1)
    bids = [f"[bid {count + 1} {higher}]" for higher in range(face, 7)]
    return [*bids, "[call]"] if count else bids


def textarena(name):
    import textarena

    def play():
        # Its wrappers keep the last game's messages after a reset.
        env = textarena.make(name)
        env.reset(num_players=2)
        moves, done = 0, False
        while not done and moves < MOST_MOVES:
            _, prompt = env.get_observation()
            done, _ = env.step(random.choice(textarena_moves(name, env.state.game_state, prompt)))
            moves += 1
        if any(info.get("invalid_move") for info in env.close()[1].values()):
            raise ValueError(f"{name} ended with an invalid move")
        return moves

    return play


def pettingzoo(name):
    from importlib import import_module

    env = import_module(f"pettingzoo.classic.{name}").env()

    def play():
        env.reset()
        for moves in range(MOST_MOVES):
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                return moves
            env.step(random.choice(observation["action_mask"].nonzero()[0]))
        return MOST_MOVES

    return play


def openspiel(name):
    import pyspiel

    game = pyspiel.load_game(name)
    has_observation = game.get_type().provides_observation_string

    def play():
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal() and moves < MOST_MOVES:
            if not state.is_chance_node():
                state.observation_string() if has_observation else state.information_state_string()
                moves += 1
            # The outcomes of chance are equally likely in all these games.
            state.apply_action(random.choice(state.legal_actions()))
        return moves

    return play


def kaggle(name):
    import kaggle_environments

    env = kaggle_environments.make(name)

    def choose(seat):
        if name == "connectx":
            top = env.state[0].observation.board[:7]
            return random.choice([column for column, cell in enumerate(top) if cell == 0])
        # The first step of an OpenSpiel game only sets it up.
        return {"submission": random.choice(seat.observation.get("legalActions") or [-1])}

    def play():
        env.reset(2)
        moves = 0
        while not env.done and moves < MOST_MOVES:
            env.step([choose(seat) if seat.status == "ACTIVE" else None for seat in env.state])
            moves += 1
        if any(seat.status in ("INVALID", "ERROR") for seat in env.state):
            raise ValueError(f"{name} ended with an invalid move")
        return moves

    return play


def moves_per_second(play, seconds):
    start, moves = time.process_time(), 0
    while (spent := time.process_time() - start) < seconds:
        moves += play()
    return moves / spent


LIBRARIES = {
    "TextArena": textarena,
    "PettingZoo": pettingzoo,
    "OpenSpiel": openspiel,
    "Kaggle": kaggle,
}

answers = sys.stdout
with redirect_stdout(sys.stderr):
    play = LIBRARIES[sys.argv[1]](sys.argv[2])
    moves_per_second(play, WARM_UP_SECONDS)
    for _ in sys.stdin:
        print(json.dumps(moves_per_second(play, BURST_SECONDS)), file=answers, flush=True)
