import pytest

from tiltyard import Episodes, GameEnv, Move, TiltyardError


@pytest.fixture
def server(commands):
    return commands.serve("env", "--port", "0", "--max-episodes", "300", "--out", "logs")


def test_256_episodes_play_at_once_and_are_kept_as_logs(server, commands):
    with Episodes(server[1], game="leduc") as episodes:
        steps = episodes.reset([number // 8 for number in range(256)])
        assert len({step.prompt for step in steps[:8]}) == 1
        assert len({step.prompt for step in steps}) > 4
        while not all(step.done for step in steps):
            steps = episodes.step([None if step.done else step.legal_moves[-1] for step in steps])
        assert len({step.reward for step in steps[:8]}) == 1
        assert all(0 < step.reward < 1 and "Leduc" in step.system_prompt for step in steps)
        assert [step.done for step in episodes.reset({1: "new"})[:3]] == [True, False, True]
    assert len(list((commands.folder / "logs").iterdir())) == 256
    commands.run("verify", "logs")


def test_self_play_with_raw_replies(server):
    with Episodes(server[1], opponent="self") as episodes:
        (first,) = episodes.reset([1])
        (retry,) = episodes.step([{"reply": "I like 4."}])
        assert [message["content"] for message in retry.messages] == [
            first.system_prompt,
            first.prompt,
            "I like 4.",
            retry.prompt,
        ]
        assert episodes.step(["9"])[0].messages[-2]["content"] == "Move: 9"
        for action in [{"reply": "So.\nMove: 4"}, 1, Move("4", say="Hello"), "1", "4", "1", "4"]:
            (step,) = episodes.step([action])
        assert (step.seat, step.reward, step.rewards) == (0, 1, [1, 0])


def test_long_replies_are_split_over_frames_and_errors_name_their_cause(server):
    with Episodes(server[1]) as episodes:
        episodes.reset(range(64))
        steps = episodes.step([{"reply": "Let me think. " * 4000 + "\nMove: 4"}] * 64)
        assert not any(step.history for step in steps)
        with pytest.raises(TiltyardError, match="episode 0 is larger than 1 MiB"):
            episodes.step([{"reply": "x" * 2**20}] * 64)
        with pytest.raises(TiltyardError, match="oponent"):
            episodes.reset([1], oponent="self")
        with pytest.raises(TiltyardError, match="300"):
            episodes.reset(range(301))
    with pytest.raises(TiltyardError, match="Cannot reach"):
        Episodes("localhost:7412")


def test_game_env_scores_only_a_finished_episode(server):
    seats = set()

    def rival(step):
        seats.add(step.seat)
        return str(1 + step.seat)

    env = GameEnv(server[1], rival=rival)
    for seat in (0, 1):
        assert "call make_move" in env.reset(prompt="", seed=1, seat=seat, opponent=None)
        assert env.make_move("99").startswith("Refused.")
        for _ in range(3 - seat):
            assert "Legal moves" in env.make_move("7")
        assert env.get_reward() == 0
        env.make_move("7")
        assert env.get_reward() == 1 - seat
    assert seats == {0, 1}


def test_game_env_does_not_score_self_play_that_has_no_rival(server):
    env = GameEnv(server[1], opponent="self")
    env.reset(seed=1)
    with pytest.raises(TiltyardError, match="give `rival`"):
        env.make_move("4")
    with pytest.raises(TiltyardError, match="give `rival`"):
        env.get_reward()


def test_a_lost_server_is_not_scored_as_a_loss(server):
    env = GameEnv(server[1])
    env.reset(seed=1)
    server[0].kill()
    server[0].wait()
    with pytest.raises(TiltyardError):
        env.make_move("4")
    with pytest.raises(TiltyardError, match="is lost"):
        env.get_reward()
