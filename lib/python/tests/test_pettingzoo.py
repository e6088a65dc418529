import copy

import numpy as np
import pytest
from games import ACCESS, FOUR, LINKS
from gymnasium.utils.env_checker import data_equivalence

import fallow


def episode(env, seed):
    history = [env.reset(seed=seed)]
    for index, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(index)
    while env.agents:
        assert env.agents == env.possible_agents and env.state() in env.state_space
        infos = history[-1][-1]
        history.append(env.step({a: env.action_space(a).sample() for a in env.agents if infos[a]["active"]}))
    return history


def test_all_agents_stay_to_the_end_of_an_episode_and_leave_together(scenario):
    env = fallow.parallel_env(scenario, max_episode_steps=55)
    history = episode(env, 1)
    assert len(history) - 1 == (50 if scenario in (ACCESS, LINKS) else 55)
    for result in history:
        assert all(list(part) == env.possible_agents for part in result)
        assert all(seen in env.observation_space(agent) for agent, seen in result[0].items())
    _, _, terminated, truncated, _ = history[-1]
    assert (set(terminated.values()), set(truncated.values())) == ({False}, {True})
    assert env.step({}) == ({}, {}, {}, {}, {})
    assert data_equivalence(episode(env, 1), history, exact=True)


def test_each_action_goes_to_its_own_user():
    env = fallow.parallel_env(ACCESS)
    env.reset(seed=1)
    for sender in env.possible_agents:
        _, rewards, *_ = env.step({agent: int(agent == sender) for agent in reversed(env.agents)})
        assert rewards == {agent: float(agent == sender) for agent in env.agents}


def test_a_copy_goes_on_alike():
    env = fallow.parallel_env({"channels": 2, "users": 3, "activeRate": 1, "powerRangeMw": [0, 50]})
    env.reset(seed=1)
    actions = {agent: (1 + user % 2, 10.0 * user) for user, agent in enumerate(env.agents)}
    env.step(actions)
    twin = copy.deepcopy(env)
    assert data_equivalence([twin.step(actions) for _ in range(20)], [env.step(actions) for _ in range(20)], exact=True)


def test_user_zero_meets_the_channels_of_make():
    seen = fallow.parallel_env(FOUR).reset(seed=7)[0]["user_0"]
    assert np.array_equal(seen, fallow.make(FOUR).reset(seed=7)[0])


def test_missing_and_unknown_agents_are_refused():
    env = fallow.parallel_env(ACCESS)
    with pytest.raises(ValueError, match=r"call reset\(\)"):
        env.step({"user_0": 0})
    env.reset()
    with pytest.raises(ValueError, match="user_1 has something to send"):
        env.step({"user_0": 0})
    with pytest.raises(ValueError, match="unknown agent 'user_4'"):
        env.step({"user_4": 0})
    with pytest.raises(ValueError, match="action of user 3 is 2"):
        env.step({**dict.fromkeys(env.agents, 0), "user_3": 2})
