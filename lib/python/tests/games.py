"""Scenarios and ways to play them, for all tests."""

from pathlib import Path

import jpype
import numpy as np

from fallow import _java

ROOT = Path(__file__).parents[3]


def example(name):
    return str(ROOT / f"data/scenarios/{name}.json")


SINGLE, FOUR, ACCESS, HETNET, POWER = map(
    example, ["single-user", "four-users", "random-access", "hetnet", "water-filling"]
)
LIMITED = {"channels": 4, "activeRate": 1, "ownerLimit": 0.05}
LINKS = {"kind": "power-control", "cells": 3, "links": 6}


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


def java(name):
    """A class of Fallow's library."""
    _java.bridge("Game")
    return jpype.JClass(name, loader=_java._loader)


def path(file):
    return java("java.io.File")(str(file)).toPath()


def in_java(scenario):
    game = _java.game(scenario)
    return java("fallow.experiment.Scenarios").fromJson(java("fallow.input.Json").literal(game.json), path(game.folder))


def train(scenario, method, slots, file):
    """Saves what a method learns on seed 1, as a notebook would."""
    band = in_java(scenario)
    band.kind().method(method).train(band, 1, slots).save(path(file))
    return file


def always(action):
    return lambda observation: action
