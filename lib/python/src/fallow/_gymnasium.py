"""Gymnasium's interfaces, in which Python plays user 0."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils import EzPickle
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from fallow import _java
from fallow._copies import Copies
from fallow._exchange import Action, Info, Observation

Flags = NDArray[np.bool_]


def make(
    scenario: _java.Scenario,
    others: str | None = None,
    *,
    max_episode_steps: int | None = None,
    slots: int | None = None,
) -> "Env":
    """An environment in which a step is one slot of user 0.

    Args:
        scenario: A scenario file, or a dict with its keys.
        others: The method of the other users, or one for each, joined by "+". By default aloha, or in hetnet max-rsrp.
        max_episode_steps: Where episodes are truncated. By default 1,000, unless the system has episodes of its own.
        slots: For how many slots the other users learn, if they do. By default as in an experiment.
    """
    return Env(scenario, others, max_episode_steps, slots)


def make_vec(
    scenario: _java.Scenario,
    n: int,
    others: str | None = None,
    *,
    max_episode_steps: int | None = None,
    slots: int | None = None,
) -> "VecEnv":
    """n copies of make's environment, stepped in one call. reset(seed=s) gives them the seeds s, s + 1 and so on."""
    return VecEnv(_user_zero(scenario, n, others, max_episode_steps, slots))


class Env(gymnasium.Env[Observation, Action], EzPickle):
    def __init__(
        self, scenario: _java.Scenario, others: str | None, max_episode_steps: int | None, slots: int | None
    ) -> None:
        arguments = {"scenario": scenario, "others": others, "max_episode_steps": max_episode_steps, "slots": slots}
        EzPickle.__init__(self, **arguments)
        self._copies = _user_zero(scenario, 1, others, max_episode_steps, slots)
        self.observation_space = self._copies.exchange.observation_space()
        self.action_space = self._copies.exchange.action_space()
        self.spec = EnvSpec("Fallow-v0", "fallow:make", kwargs=arguments)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """With a seed, slot 0 of that seed of an experiment. Without one, the next episode in the same world."""
        self._copies.reset([seed])
        super().reset(seed=None if seed is None else int(seed))
        shared = self._copies.exchange
        return shared.observations[0].copy(), shared.info(0)

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, Info]:
        shared = self._copies.exchange
        shared.put(0, action)
        self._copies.step()
        return (
            shared.observations[0].copy(),
            shared.rewards.item(),
            shared.terminated.item(),
            shared.truncated.item(),
            shared.info(0),
        )

    def close(self) -> None:
        self._copies.close()


class VecEnv(VectorEnv[Observation, Action, NDArray[Any]]):
    def __init__(self, copies: Copies) -> None:
        self._copies = copies
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs = copies.exchange.rows
        self.single_observation_space = copies.exchange.observation_space()
        self.single_action_space = copies.exchange.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """A list gives each copy its own seed."""
        if options and "reset_mask" in options:
            raise ValueError("reset_mask is not supported: the copies reset themselves at the step after an episode")
        if isinstance(seed, Sequence | np.ndarray):
            if len(seed) != self.num_envs:
                raise ValueError(f"seed has {len(seed)} entries; it must have {self.num_envs}, one for each copy")
            self._copies.reset(seed)
        else:
            self._copies.reset([None if seed is None else seed + index for index in range(self.num_envs)])
            super().reset(seed=None if seed is None else int(seed))
        return self._copies.exchange.observations.copy(), self._infos()

    def step(self, actions: Action) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        shared = self._copies.exchange
        shared.put_all(actions)
        self._copies.step(autoreset=True)
        return (
            shared.observations.copy(),
            shared.rewards.copy(),
            shared.terminated.copy(),
            shared.truncated.copy(),
            self._infos(),
        )

    def close_extras(self, **kwargs: object) -> None:
        self._copies.close()

    def _infos(self) -> Info:
        """Gymnasium pairs each key with one that says which copies have it."""
        shared = self._copies.exchange
        return {
            "active": shared.active.copy(),
            "_active": np.ones(self.num_envs, np.bool_),
            "action_mask": shared.masks.copy(),
            "_action_mask": np.ones(self.num_envs, np.bool_),
        }


def _user_zero(
    scenario: _java.Scenario, count: int, others: str | None, max_episode_steps: int | None, slots: int | None
) -> Copies:
    with _java.refusals():
        game = _java.game(scenario)
        return Copies(
            game.beside(game.usualBaseline() if others is None else str(others)), count, max_episode_steps, slots
        )
