"""The three forms that an action takes in Python. Java gets each as a whole number and an amount, and checks those."""

from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from fallow._java import JavaObject

# A whole number of any library, such as a tensor, a pair of that and an amount, or an array.
Action: TypeAlias = Any
# What the action space's sample() takes.
Mask: TypeAlias = Any


class Choices:
    """An action is a whole number."""

    def __init__(self, java: JavaObject) -> None:
        self._rows = int(java.rows)
        self._count = int(java.spaces.actions())
        amount = java.spaces.amount().orElse(None)
        self._range = None if amount is None else (float(amount.least()), float(amount.most()))
        # Columns, so that a row also takes a network's array of one entry.
        self._choices = np.asarray(java.actions).reshape(self._rows, 1)
        self._amounts = np.asarray(java.amounts).reshape(self._rows, 1)

    def space(self) -> spaces.Space[Action]:
        return spaces.Discrete(self._count)

    def mask(self, allowed: NDArray[np.int8]) -> Mask:
        return allowed.copy()

    def masks(self, allowed: NDArray[np.int8]) -> NDArray[Any]:
        """Of all rows, as Gymnasium's own vector environments gather them."""
        return allowed.copy()

    def put(self, row: int, action: Action) -> None:
        try:
            self._write(row, action)
        except (TypeError, ValueError, OverflowError):
            raise ValueError(f"an action is {action!r}; it must be one of {self.space()}") from None

    def put_all(self, actions: Action) -> None:
        try:
            self._write_all(actions)
        except (TypeError, ValueError, OverflowError) as fault:
            raise ValueError(f"the actions must be a batch of {self._rows} from {self.space()}") from fault

    def rest(self, row: int) -> None:
        self._choices[row] = 0
        self._amounts[row] = self._range[0] if self._range else 0

    def _write(self, row: int, action: Action) -> None:
        self._choices[row] = action

    def _write_all(self, actions: Action) -> None:
        """By reshape, since NumPy would silently give one action to all rows."""
        self._choices[:] = np.asarray(actions).reshape(self._rows, 1)


class Pairs(Choices):
    """An action is a whole number and an amount, such as a power."""

    def space(self) -> spaces.Space[Action]:
        least, most = np.array(self._range, np.float32)
        return spaces.Tuple([super().space(), spaces.Box(least, most, (1,), np.float32)])

    def mask(self, allowed: NDArray[np.int8]) -> Mask:
        return allowed.copy(), None

    def masks(self, allowed: NDArray[np.int8]) -> NDArray[Any]:
        return np.fromiter(map(self.mask, allowed), object)

    def _write(self, row: int, action: Action) -> None:
        self._choices[row], self._amounts[row] = action

    def _write_all(self, actions: Action) -> None:
        choices, amounts = actions
        super()._write_all(choices)
        self._amounts[:] = np.asarray(amounts).reshape(self._rows, 1)


class Scores(Choices):
    """An action is a score for each choice, of which the highest is taken, and then any amount's place in its range."""

    def space(self) -> spaces.Space[Action]:
        return spaces.Box(-1, 1, (self._size(),), np.float32)

    def mask(self, allowed: NDArray[np.int8]) -> Mask:
        return None

    def masks(self, allowed: NDArray[np.int8]) -> NDArray[Any]:
        return np.full(self._rows, None)

    def _size(self) -> int:
        return self._count + (self._range is not None)

    def _write(self, row: int, action: Action) -> None:
        self._decode(slice(row, row + 1), np.asarray(action, float).reshape(1, self._size()))

    def _write_all(self, actions: Action) -> None:
        self._decode(slice(None), np.asarray(actions, float).reshape(self._rows, self._size()))

    def _decode(self, rows: slice, scores: NDArray[np.float64]) -> None:
        if np.isnan(scores).any():
            raise ValueError("a score is NaN")
        self._choices[rows, 0] = scores[:, : self._count].argmax(axis=1)
        if self._range:
            self._amounts[rows, 0] = np.interp(scores[:, -1], (-1, 1), self._range)


def actions_of(java: JavaObject, box_actions: bool) -> Choices:
    """The form that suits a Java Exchange."""
    if box_actions:
        return Scores(java)
    return Pairs(java) if java.spaces.amount().isPresent() else Choices(java)
