import copy
import pickle
import runpy
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from players import api, gym
from players.gym import ENV_ID, SnakeEnv
from players.senses.sets import SENSE_SETS
from players.system.errors import InputError

LEFT, AHEAD, RIGHT = range(3)


def episode(env, act, seed=0):
    """The rewards, and the last step."""
    seen, _ = env.reset(seed=seed)
    rewards = []
    while True:
        seen, reward, terminated, truncated, info = env.step(act(seen))
        assert seen in env.observation_space
        rewards.append(reward)
        if terminated or truncated:
            return rewards, (seen, terminated, truncated, info)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("senses", SENSE_SETS)
def test_it_passes_gymnasiums_checks_without_a_warning(senses):
    check_env(gymnasium.make(ENV_ID, senses=senses).unwrapped)


def test_a_crash_terminates():
    env = SnakeEnv()
    rewards, (_, terminated, truncated, info) = episode(env, lambda seen: AHEAD)
    assert (rewards[-1], terminated, truncated, info["outcome"]) == (-1, True, False, "wall")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(AHEAD)


def test_stalling_truncates_and_still_shows_the_board():
    rewards, (seen, terminated, truncated, _) = episode(SnakeEnv("rabbit"), lambda seen: LEFT)
    assert (len(rewards), rewards[-1], terminated, truncated) == (113, 0, False, True)
    assert seen.any()


def test_a_full_board_terminates_with_a_reward_for_each_fruit():
    env = SnakeEnv(size="4x4", render_mode="ansi")
    ring = ["RRRD", "UDLD", "UDUD", "ULUL"]  # the way on from each tile

    def follow_ring(seen):
        (x, y), heading = env.view.body[0], env.view.heading[0].upper()
        turn = ("URDL".index(ring[y][x]) - "URDL".index(heading) + 1) % 4
        return min(turn, RIGHT)

    rewards, (_, terminated, truncated, info) = episode(env, follow_ring)
    assert (sum(rewards), terminated, truncated, info["outcome"]) == (15, True, False, "won")
    assert sorted(env.render().split()) == ["@", *"o" * 15]


def test_a_champion_plays_the_same_game_here_as_in_bench():
    champion = api.load("qtable")
    env = SnakeEnv(champion.rules, champion.setup.size, champion.senses)

    def highest(seen):
        state = sum(int(value) << bit for bit, value in enumerate(seen))
        values = champion.champion.get(state, (0, 0, 0))
        return values.index(max(values))

    rewards, (*_, info) = episode(env, highest, seed=11)
    replay = api.play(champion, seed=11)
    assert (len(rewards), info["score"]) == (len(replay.moves), replay.score)


def test_unseeded_resets_give_new_games_that_a_seed_repeats():
    def fruits(env):
        env.reset(seed=1)
        return [env.reset() and env.view.fruit for _ in range(5)]

    first = fruits(SnakeEnv())
    assert fruits(SnakeEnv()) == first
    assert len(set(first)) > 1


def test_an_input_can_be_held_at_zero():
    at = SnakeEnv().input_names.index("length")
    assert SnakeEnv().reset()[0][at] > 0 == SnakeEnv(off="length").reset()[0][at]


@pytest.mark.parametrize("action", [-1, 3, 0.5, "left", None, np.array([0, 1])])
def test_an_action_out_of_range_is_refused(action):
    env = SnakeEnv()
    env.reset()
    with pytest.raises(InputError, match="An action is"):
        env.step(action)


@pytest.mark.parametrize("action", [np.int8(0), np.array(0), np.array([0]), np.zeros((1, 1)), (0,)])
def test_an_action_may_be_a_number_in_any_wrapping(action):
    env = SnakeEnv(size=(12, 8))
    env.reset()
    env.step(action)
    assert (env.view.body, env.view.heading) == (((6, 3),), "up")


def test_any_seed_from_zero_up_repeats_its_game():
    def fruit(seed):
        env = SnakeEnv(size="50x50")
        env.reset(seed=seed)
        return env.view.fruit

    assert fruit(np.uint64(2**64 - 1)) == fruit(2**64 - 1) != fruit(2**200) == fruit(2**200)
    assert fruit(np.int32(7)) == api.Game(size="50x50", seed=7).view.fruit
    for wrong in -1, 0.5:
        with pytest.raises(InputError, match="seed must be a whole number"):
            fruit(wrong)


@pytest.mark.parametrize(
    "copied", [lambda env: pickle.loads(pickle.dumps(env)), copy.copy, copy.deepcopy]
)
def test_a_copy_plays_on_by_itself(copied):
    def rest_of_game(env):
        steps = [env.step(action) for action in (LEFT, AHEAD, RIGHT)]
        return [(seen.tolist(), *others) for seen, *others in steps], env.view

    env = SnakeEnv()
    env.reset(seed=3)
    assert rest_of_game(copied(env)) == rest_of_game(env)
    assert env.view.moves == 3


def test_a_maze_that_wraps_is_shown_and_played(tmp_path):
    (maze := tmp_path / "maze.txt").write_text("....\n.#.@\n....\n..#.\n")
    env = gymnasium.make(ENV_ID, maze=maze, wrap=np.True_, render_mode="ansi")
    env.reset(seed=0)
    assert not env.step(AHEAD)[2]
    view = env.unwrapped.view
    assert (view.body[0], view.walls, view.wrap) == ((0, 1), {(1, 1), (2, 3)}, True)
    assert env.render().splitlines()[1].startswith("@ #")
    assert env.step(AHEAD)[4]["outcome"] == "wall"


def test_without_gymnasium_the_message_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    with pytest.raises(ModuleNotFoundError, match="pip install"):
        runpy.run_path(gym.__file__)


def test_the_planes_show_the_board_north_up(tmp_path):
    (maze := tmp_path / "maze.txt").write_text("........\n......#.\n..@.....\n........\n")
    env = gymnasium.make(ENV_ID, senses="planes", rules="rabbit", maze=maze).unwrapped
    check_env(env)
    env.reset(seed=1)
    planes = dict(zip(env.input_names, env.step(LEFT)[0], strict=True))
    marked = {name: {(x, y) for y, x in np.argwhere(each)} for name, each in planes.items()}
    assert len(marked.pop("floor") - {(6, 1)}) == planes["floor"].sum() == 31
    assert {name: tiles for name, tiles in marked.items() if tiles} == {
        "fruit": {env.view.fruit},
        "body": {(2, 1), (2, 2), (1, 2)},
        "head-up": {(2, 1)},
    }
    assert planes["body"][[1, 2, 2], [2, 2, 1]] == pytest.approx([1, 2 / 3, 1 / 3])


@pytest.mark.parametrize("senses", ["rays", "sight"])
def test_a_view_gives_the_numbers_that_the_environment_does(senses):
    env, chance = SnakeEnv("rabbit", senses=senses, maze="pillars"), np.random.default_rng(0)
    for seed in range(5):
        seen, _ = env.reset(seed=seed)
        while np.testing.assert_allclose(api.senses(env.view, senses), seen, 1e-6) or seen.any():
            seen, _, _, stalled, _ = env.step(chance.integers(3))
            assert not stalled
    assert api.input_names(senses) == env.input_names
    with pytest.raises(InputError, match="No game can look like this"):
        api.senses(api.Game().view._replace(fruit=(99, 0)), senses)


@pytest.mark.parametrize("mode", list(gymnasium.vector.AutoresetMode))
def test_the_vector_environment_gives_what_single_ones_do(mode, monkeypatch):
    monkeypatch.setattr(gym.vector, "_SEEDS_AHEAD", 3)
    options = {"size": "5x4", "senses": "rays", "max_episode_steps": 9}
    ours = gymnasium.make_vec(ENV_ID, 4, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(ENV_ID, 4, "sync", {"autoreset_mode": mode}, **options)
    assert isinstance(ours, gym.SnakeVectorEnv)
    for seed in (7, None, [5, None, 2**63, 5]):
        np.testing.assert_equal(ours.reset(seed=seed), theirs.reset(seed=seed))
        for actions in np.random.default_rng(0).integers(3, size=(100, 4)):
            step = ours.step(actions)
            assert data_equivalence(step, theirs.step(actions), exact=True)
            if mode is mode.DISABLED and (ended := step[2] | step[3]).any():
                resets = [each.reset(options={"reset_mask": ended}) for each in (ours, theirs)]
                np.testing.assert_equal(*resets)


@pytest.mark.parametrize("actions", [[0], [0, 3], [-1, 0], [0.5, 1], ["a", "b"]])
def test_the_vector_environment_refuses_what_are_not_its_actions(actions):
    envs = gymnasium.make_vec(ENV_ID, 2, senses="rays")
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([1, 1])
    envs.reset()
    with pytest.raises(InputError, match="actions must be 2 numbers"):
        envs.step(actions)


def test_minus_one_steps_is_no_limit_as_in_gymnasium():
    envs = gymnasium.make_vec("snaketui/Snake-v0", 2, senses="basic", max_episode_steps=-1)
    envs.reset(seed=0)
    assert not envs.step([1, 1])[3].any()
