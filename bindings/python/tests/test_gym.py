import gymnasium
import numpy
import pytest
from gymnasium.utils.env_checker import check_env

import marble_escape as me
import marble_escape.gym


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", [{}, {"size": (6, 7), "tilts": (2, 6)}, {"size": "any"}])
def test_gymnasiums_checker_passes(settings):
    check_env(gymnasium.make("MarbleEscape-v0", **settings).unwrapped)


def test_a_shortest_solution_is_rewarded_at_its_end():
    game = gymnasium.make("MarbleEscape-v0", size=(6, 7), tilts=4, render_mode="ansi")
    board = me.Board(game.reset(seed=1)[0])
    assert board == me.Board(game.render()) and board.size == (6, 7)
    results = [game.step("DLRU".index(tilt))[1:4] for tilt in me.solve(board)]
    assert results == [(0, False, False)] * 3 + [(1, True, False)]
    assert me.Board(game.reset()[0]) != board == me.Board(game.reset(seed=1)[0])


def test_many_games_end_and_start_again_each_on_its_own():
    games = gymnasium.make_vec(
        "MarbleEscape-v0", 50, size=(6, 6), tilts=(1, 3), max_episode_steps=4
    )
    assert isinstance(games, me.gym.MarbleEscapeVectorEnv)
    seen, _ = games.reset(seed=1)
    games.action_space.seed(1)
    has_ended, ages, rewards = numpy.zeros(50, bool), numpy.zeros(50), set()
    for _ in range(30):
        actions = games.action_space.sample()
        after, outcome = me.step(seen, actions)
        seen, reward, terminated, truncated, _ = games.step(actions)
        ages = numpy.where(has_ended, 0, ages + 1)
        assert seen in games.observation_space and (seen == after)[~has_ended].all()
        assert set(me.fewest_tilts(seen[has_ended])) <= {1, 2, 3}
        assert (reward == outcome * ~has_ended).all()
        assert (terminated == (reward != 0)).all() and (truncated == (ages == 4)).all()
        has_ended, rewards = terminated | truncated, rewards | set(reward)
    assert rewards == {-1, 0, 1}
    assert (games.reset(seed=2)[0] == games.reset(seed=2)[0]).all()


def test_wrong_settings_raise_at_once():
    with pytest.raises(ValueError, match="3 to 10"):
        gymnasium.make("MarbleEscape-v0", size=(11, 11))
