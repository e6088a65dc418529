"""Stable-Baselines3's own interface for many copies. Only make_vec(sb3=True) imports this."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import VecEnv

from fallow._actions import Action
from fallow._copies import Copies
from fallow._exchange import Flags, Info, Observation

Indices = int | Sequence[int] | None


class Sb3VecEnv(VecEnv):  # type: ignore[misc]
    """Unlike Gymnasium's, a copy resets itself in the last step of its episode, which it reports as a Monitor does."""

    render_mode = None

    def __init__(self, copies: Copies) -> None:
        self._copies = copies
        shared = copies.exchange
        self._returns = np.zeros(shared.rows)
        self._lengths = np.zeros(shared.rows, int)
        super().__init__(shared.rows, shared.observation_space(), shared.actions.space())

    def reset(self) -> Observation:
        self._copies.reset(self._seeds)
        self._reset_seeds()
        self._returns[:] = self._lengths[:] = 0
        return self._copies.exchange.observations.copy()

    def step_async(self, actions: Action) -> None:
        self._copies.exchange.actions.put_all(actions)

    def step_wait(self) -> tuple[Observation, NDArray[np.float32], Flags, list[Info]]:
        shared = self._copies.exchange
        self._copies.step()
        rewards, dones = shared.rewards.astype(np.float32), shared.terminated | shared.truncated
        self._returns += shared.rewards
        self._lengths += 1
        infos: list[Info] = [{"active": active} for active in shared.active.tolist()]
        for index in np.flatnonzero(dones).tolist():
            infos[index]["terminal_observation"] = shared.observations[index].copy()
            infos[index]["TimeLimit.truncated"] = shared.truncated.item(index)
            infos[index]["episode"] = {"r": self._returns.item(index), "l": self._lengths.item(index)}
            self._returns[index] = self._lengths[index] = 0
            self._copies.reset_one(index, None)
        return shared.observations.copy(), rewards, dones, infos

    def close(self) -> None:
        self._copies.close()

    def action_masks(self) -> Flags:
        """A row for each copy."""
        return self._copies.exchange.masks.astype(np.bool_)

    def env_method(self, method_name: str, *args: object, indices: Indices = None, **kwargs: object) -> list[Any]:
        if method_name != "action_masks":
            raise AttributeError(f"the copies have no method {method_name}; they have only action_masks")
        return list(self.action_masks()[list(self._get_indices(indices))])

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: object, indices: Indices = None) -> None:
        raise AttributeError(f"{attr_name} cannot be set: the copies are in Java, and have no attributes of their own")

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return [wrapper_class is Monitor for _ in self._get_indices(indices)]
