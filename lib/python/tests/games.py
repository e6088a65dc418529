"""Scenarios and ways to play them, for all tests."""

from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[3]


def example(name):
    return str(ROOT / f"data/scenarios/{name}.json")


SINGLE, FOUR, ACCESS, HETNET, POWER = map(
    example, ["single-user", "four-users", "random-access", "hetnet", "water-filling"]
)


def play(env, policy, steps, seed=1):
    """The observations and rewards of so many steps, with a reset after each episode."""
    observation, _ = env.reset(seed=seed)
    observations, rewards = [], []
    for _ in range(steps):
        observation, reward, terminated, truncated, _ = env.step(policy(observation))
        observations.append(observation)
        rewards.append(reward)
        if terminated or truncated:
            observation, _ = env.reset()
    return np.array(observations), np.array(rewards)


def always(action):
    return lambda observation: action
