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


def own_and_gymnasiums(**settings):
    modes = "vector_entry_point", "sync"
    return [gymnasium.make_vec("MarbleEscape-v0", 3, mode, **settings) for mode in modes]


def assert_same_steps(both, actions):
    for action in actions:
        numpy.testing.assert_equal(*(games.step(action) for games in both))


@pytest.mark.parametrize("steps", [None, -1, 3])
def test_episodes_are_cut_off_as_gymnasium_does(steps):
    both = own_and_gymnasiums(size=(5, 5), tilts=2, max_episode_steps=steps)
    numpy.testing.assert_equal(*(games.reset(seed=[1, 2, 3]) for games in both))
    assert_same_steps(both, numpy.zeros((5 if steps == 3 else 102, 3), int))


def test_seeds_and_masks_start_the_games_that_gymnasium_starts():
    both, random = own_and_gymnasiums(size=(5, 5), tilts=(1, 2)), numpy.random.default_rng(1)
    for seed, mask in [([7, 7, 2], None), (None, [1, 0, 1]), ([None, 4, 5], [1, 1, 0])]:
        seen = [
            games.reset(seed=seed, options=mask and {"reset_mask": numpy.array(mask, bool)})
            for games in both
        ]
        numpy.testing.assert_equal(*seen)
        assert_same_steps(both, random.integers(4, size=(6, 3)))
    own = both[0]
    numpy.testing.assert_equal(own.reset(seed=9), own.reset(seed=9))


def test_many_games_refuse_what_gymnasium_refuses():
    for games in own_and_gymnasiums():
        with pytest.raises(ValueError):
            games.reset(seed=[1, 2])
        for error, mask in [
            (TypeError, [True] * 3),
            (TypeError, numpy.ones(3, int)),
            (ValueError, numpy.ones(2, bool)),
            (ValueError, numpy.zeros(3, bool)),
        ]:
            with pytest.raises(error):
                games.reset(options={"reset_mask": mask})
    with pytest.raises(ValueError, match="positive"):
        gymnasium.make_vec("MarbleEscape-v0", 3, max_episode_steps=0)


def test_wrong_settings_raise_at_once():
    with pytest.raises(ValueError, match="3 to 10"):
        gymnasium.make("MarbleEscape-v0", size=(11, 11))
