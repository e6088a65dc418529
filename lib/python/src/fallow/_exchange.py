"""NumPy's view of the memory that Java reads and writes in each slot."""

from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from fallow._java import JavaObject

Observation = NDArray[np.float32]
# A whole number of any library, such as a tensor, or a pair of that and an amount.
Action: TypeAlias = Any
Info = dict[str, Any]


class Exchange:
    """One row for each user that Python plays. Java overwrites the arrays, so whatever leaves here is a copy."""

    def __init__(self, java: JavaObject) -> None:
        self.rows = int(java.rows)
        self._action_count = int(java.spaces.actions())
        amount = java.spaces.amount().orElse(None)
        self._amount_range = None if amount is None else (np.float32(amount.least()), np.float32(amount.most()))
        # Columns, so that a row also takes a network's array of one entry.
        self._actions = np.asarray(java.actions).reshape(self.rows, 1)
        self._amounts = np.asarray(java.amounts).reshape(self.rows, 1)
        self.observations: Observation = np.asarray(java.observations).reshape(self.rows, -1)
        self.rewards: NDArray[np.float64] = np.asarray(java.rewards)
        self.masks: NDArray[np.int8] = np.asarray(java.masks).view(np.int8).reshape(self.rows, -1)
        self.active: NDArray[np.bool_] = np.asarray(java.active).view(np.bool_)
        self.terminated: NDArray[np.bool_] = np.asarray(java.terminated).view(np.bool_)
        self.truncated: NDArray[np.bool_] = np.asarray(java.truncated).view(np.bool_)

    def observation_space(self, users: int = 1) -> spaces.Box:
        return spaces.Box(0, 1, (users * self.observations.shape[1],), np.float32)

    def action_space(self) -> spaces.Space[Action]:
        if self._amount_range is None:
            return spaces.Discrete(self._action_count)
        return spaces.Tuple([spaces.Discrete(self._action_count), spaces.Box(*self._amount_range, (1,), np.float32)])

    def info(self, row: int) -> Info:
        return {"active": self.active.item(row), "action_mask": self.masks[row].copy()}

    def put(self, row: int, action: Action) -> None:
        """Java checks the values."""
        try:
            if self._amount_range is None:
                self._actions[row] = action
            else:
                self._actions[row], self._amounts[row] = action
        except (TypeError, ValueError, OverflowError):
            raise ValueError(f"an action is {action!r}; it must be one of {self.action_space()}") from None

    def put_all(self, actions: Action) -> None:
        """By reshape, since NumPy would silently give one action to all rows."""
        try:
            if self._amount_range is not None:
                actions, amounts = actions
                self._amounts[:] = np.asarray(amounts).reshape(self.rows, 1)
            self._actions[:] = np.asarray(actions).reshape(self.rows, 1)
        except (TypeError, ValueError, OverflowError) as fault:
            raise ValueError(f"the actions must be a batch of {self.rows} from {self.action_space()}") from fault

    def rest(self, row: int) -> None:
        self.put(row, 0 if self._amount_range is None else (0, self._amount_range[0]))
