"""These run only where Stable-Baselines3 is installed. FALLOW_PYTHON names such a Python."""

import copy

import numpy as np
import pytest
from games import HETNET, POWER
from gymnasium.utils.env_checker import data_equivalence

import fallow

sb3 = pytest.importorskip("stable_baselines3")
env_util = pytest.importorskip("stable_baselines3.common.env_util")


def test_copies_step_as_its_own_vector_of_single_environments(scenario):
    arguments = {"max_episode_steps": 60, "box_actions": scenario == POWER}
    ours = fallow.make_vec(scenario, 3, sb3=True, **arguments)
    theirs = env_util.make_vec_env(lambda: fallow.make(scenario, **arguments), 3)
    ours.seed(4)
    theirs.seed(4)
    assert np.array_equal(ours.reset(), theirs.reset())
    for step in range(130):
        ours = copy.deepcopy(ours) if step == 70 else ours
        actions = np.array([ours.action_space.sample() for _ in range(3)])
        (*got, infos), (*expected, expected_infos) = ours.step(actions), theirs.step(actions)
        assert data_equivalence(got, expected, exact=True)
        assert np.array_equal(ours.env_method("action_masks"), theirs.env_method("action_masks"))
        for index in np.flatnonzero(got[2]):
            for key in ("terminal_observation", "TimeLimit.truncated"):
                assert np.array_equal(infos[index][key], expected_infos[index][key])
            assert infos[index]["episode"]["r"] == pytest.approx(expected_infos[index]["episode"]["r"], abs=1e-5)


def test_ppo_trains_on_many_copies_and_logs_their_episodes():
    model = sb3.PPO("MlpPolicy", fallow.make_vec(HETNET, 2, max_episode_steps=20, sb3=True), n_steps=64).learn(128)
    assert [episode["l"] for episode in model.ep_info_buffer] == [20] * 6


def test_sac_trains_on_a_power_and_is_scored():
    model = sb3.SAC("MlpPolicy", fallow.make(POWER, box_actions=True), buffer_size=200).learn(110)
    short = {"seeds": 1, "slots": 0, "eval_slots": 50, "baselines": []}
    assert fallow.evaluate(POWER, lambda seen: model.predict(seen)[0], box_actions=True, **short).throughput.item() > 0


def test_its_make_vec_env_takes_the_registered_name():
    assert env_util.make_vec_env("fallow:Fallow-v0", 2, env_kwargs={"scenario": HETNET}).reset().shape[0] == 2
