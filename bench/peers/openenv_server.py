"""Self-play Connect Four on OpenEnv's own server, on loopback alone. It prints its URL.

It is made as quick as its interface allows: the rules are OpenSpiel's C++, frames are not
compressed, and the methods are asynchronous, which spares each step a hand-over to a thread.
"""

import socket

import pyspiel
import uvicorn
from openenv.core.env_server import Action, Environment, Observation, State, create_fastapi_app

GAME = pyspiel.load_game("connect_four")


class Move(Action):
    move: str


class Board(Observation):
    prompt: str
    legal_moves: list[str]


class ConnectFour(Environment):
    SUPPORTS_CONCURRENT_SESSIONS = True

    def reset(self, **_):
        self.match = GAME.new_initial_state()
        return self.board()

    def step(self, action, **_):
        self.match.apply_action(int(action.move))
        return self.board()

    async def reset_async(self, **_):
        return self.reset()

    async def step_async(self, action, **_):
        return self.step(action)

    @property
    def state(self):
        return State()

    def board(self):
        return Board(
            prompt=self.match.observation_string(0),
            legal_moves=[str(action) for action in self.match.legal_actions()],
            done=self.match.is_terminal(),
            reward=self.match.returns()[0],
        )


app = create_fastapi_app(ConnectFour, Move, Board, max_concurrent_envs=1024)
listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
# No pings, which a client cannot answer between its bursts.
config = uvicorn.Config(
    app, log_level="warning", ws_ping_interval=None, ws_per_message_deflate=False
)
uvicorn.Server(config).run([listener])
