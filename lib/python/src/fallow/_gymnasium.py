"""Gymnasium's interfaces, in which Python plays user 0."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from fallow import _java
from fallow._actions import Action
from fallow._copies import Copies
from fallow._exchange import Flags, Info, Observation

NAME = "Fallow-v0"

gymnasium.register(NAME, f"{__name__}:_uncut", max_episode_steps=1000, vector_entry_point=f"{__name__}:_vector")


def make(
    scenario: _java.Scenario,
    others: _java.Methods | None = None,
    *,
    max_episode_steps: int | None = None,
    slots: int | None = None,
    box_actions: bool = False,
    render_mode: None = None,
) -> "Env":
    """An environment in which a step is one slot of user 0.

    Args:
        scenario: A scenario file, or a dict with its keys.
        others: The method of the other users, or one for each. By default the system's plain rule, such as aloha.
        max_episode_steps: Where episodes are truncated. By default 1,000, unless the system has episodes of its own.
        slots: For how many slots the other users learn, if they do. By default as in an experiment.
        box_actions: Makes the action space one Box, for SAC and its like.
        render_mode: There is nothing to draw.
    """
    _require_no_rendering(render_mode)
    options = _java.options(maxEpisodeSteps=max_episode_steps, slots=slots)
    copies = Copies(scenario, others or [], box_actions, options)
    env = Env(copies)
    arguments = {"scenario": copies.scenario, "others": copies.others, "slots": slots, "box_actions": box_actions}
    env.spec = replace(gymnasium.spec(NAME), max_episode_steps=copies.step_limit, kwargs=arguments)
    return env


def make_vec(
    scenario: _java.Scenario,
    n: int,
    others: _java.Methods | None = None,
    *,
    max_episode_steps: int | None = None,
    slots: int | None = None,
    box_actions: bool = False,
    render_mode: None = None,
    sb3: bool = False,
) -> "VecEnv | Any":  # noqa: ANN401 (Stable-Baselines3 need not be installed)
    """n copies of make's environment, stepped in one call. reset(seed=s) gives them the seeds s, s + 1 and so on.

    With sb3 they are a VecEnv of Stable-Baselines3, which does not take Gymnasium's.
    """
    _require_no_rendering(render_mode)
    options = _java.options(copies=n, maxEpisodeSteps=max_episode_steps, slots=slots)
    copies = Copies(scenario, others or [], box_actions, options)
    if sb3:
        from fallow._sb3 import Sb3VecEnv

        return Sb3VecEnv(copies)
    return VecEnv(copies)


class Env(gymnasium.Env[Observation, Action]):
    def __init__(self, copies: Copies) -> None:
        self._copies = copies
        self.observation_space = copies.exchange.observation_space()
        self.action_space = copies.exchange.actions.space()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """With a seed, slot 0 of that seed of an experiment. Without one, the next episode in the same world."""
        self._copies.reset([seed])
        super().reset(seed=None if seed is None else int(seed))
        shared = self._copies.exchange
        return shared.observations[0].copy(), shared.info(0)

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, Info]:
        shared = self._copies.exchange
        shared.actions.put(0, action)
        self._copies.step()
        return (
            shared.observations[0].copy(),
            shared.rewards.item(),
            shared.terminated.item(),
            shared.truncated.item(),
            shared.info(0),
        )

    def action_masks(self) -> Flags:
        """Which choices can achieve anything in the coming slot, as MaskablePPO asks for them."""
        return self._copies.exchange.masks.ravel().astype(np.bool_)

    def render(self) -> None:
        """There is nothing to draw."""

    def close(self) -> None:
        self._copies.close()


class VecEnv(VectorEnv[Observation, Action, NDArray[Any]]):
    def __init__(self, copies: Copies) -> None:
        self._copies = copies
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs = copies.exchange.rows
        self.single_observation_space = copies.exchange.observation_space()
        self.single_action_space = copies.exchange.actions.space()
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
        shared.actions.put_all(actions)
        self._copies.step(autoreset=True)
        return (
            shared.observations.copy(),
            shared.rewards.copy(),
            shared.terminated.copy(),
            shared.truncated.copy(),
            self._infos(),
        )

    def action_masks(self) -> Flags:
        """A row for each copy."""
        return self._copies.exchange.masks.astype(np.bool_)

    def close_extras(self, **kwargs: object) -> None:
        if hasattr(self, "_copies"):  # Gymnasium also closes what a refused copy has left half made.
            self._copies.close()

    def _infos(self) -> Info:
        """Gymnasium pairs each key with one that says which copies have it."""
        shared = self._copies.exchange
        return {
            "active": shared.active.copy(),
            "_active": np.ones(self.num_envs, np.bool_),
            "action_mask": shared.actions.masks(shared.masks),
            "_action_mask": np.ones(self.num_envs, np.bool_),
        }


def _uncut(
    scenario: _java.Scenario,
    others: _java.Methods | None = None,
    *,
    slots: int | None = None,
    box_actions: bool = False,
    render_mode: None = None,
) -> Env:
    """For gymnasium.make, which keeps max_episode_steps to itself, and truncates by a wrapper."""
    _require_no_rendering(render_mode)
    return Env(Copies(scenario, others or [], box_actions, _java.options(uncut=True, slots=slots)))


def _vector(num_envs: int, **arguments: Any) -> VecEnv:  # noqa: ANN401
    """For gymnasium.make_vec."""
    return make_vec(n=num_envs, **arguments)


def _require_no_rendering(render_mode: object) -> None:
    """A TypeError, on which Stable-Baselines3's make_vec_env tries again without its "rgb_array"."""
    if render_mode is not None:
        raise TypeError(f"render_mode is {render_mode!r}; it must be None, since there is nothing to draw")
