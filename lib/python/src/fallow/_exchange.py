"""NumPy's view of the memory that Java reads and writes in each slot."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from fallow._actions import actions_of
from fallow._java import JavaObject

Observation = NDArray[np.float32]
Flags = NDArray[np.bool_]
Info = dict[str, Any]


class Exchange:
    """One row for each user that Python plays. Java overwrites the arrays, so whatever leaves here is a copy."""

    def __init__(self, java: JavaObject, box_actions: bool) -> None:
        self.rows = int(java.rows)
        self._bounds = (0, 1) if java.unitInputs() else (-np.inf, np.inf)
        self.actions = actions_of(java, box_actions)
        self.observations: Observation = np.asarray(java.observations).reshape(self.rows, -1)
        self.rewards: NDArray[np.float64] = np.asarray(java.rewards)
        self.masks: NDArray[np.int8] = np.asarray(java.masks).view(np.int8).reshape(self.rows, -1)
        self.active: Flags = np.asarray(java.active).view(np.bool_)
        self.terminated: Flags = np.asarray(java.terminated).view(np.bool_)
        self.truncated: Flags = np.asarray(java.truncated).view(np.bool_)

    def observation_space(self, users: int = 1) -> spaces.Box:
        least, most = self._bounds
        return spaces.Box(least, most, (users * self.observations.shape[1],), np.float32)

    def info(self, row: int) -> Info:
        return {"active": self.active.item(row), "action_mask": self.actions.mask(self.masks[row])}
