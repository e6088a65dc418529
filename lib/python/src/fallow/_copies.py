"""What all kinds of environment have in common."""

import secrets
from collections.abc import Sequence
from typing import Any

import jpype
import numpy as np
from numpy.typing import NDArray

from fallow import _java
from fallow._exchange import Exchange, Observation

JAVA_SEEDS = 2**63
JAVA_ENDLESS = 2**31 - 1

# A copy's seed, and all actions and amounts since.
Journal = tuple[int, NDArray[Any], NDArray[Any]]


class Copies:
    """Copies of a game, each with its rows in the exchange. They are pickled as their seeds and all actions since."""

    def __init__(self, scenario: _java.Scenario, others: _java.Methods | None, box_actions: bool, options: str) -> None:
        """Python plays all users if others is None, and else user 0, beside the usual baseline if others is empty."""
        with _java.refusals():
            game = _java.game(scenario)
            self.scenario = _java.snapshot(game)
            self.others = None if others is None else _java.methods(others, "+") or [str(game.usualBaseline())]
            self._java = _java.bridge("Copies")(game.beside(*self.others) if self.others else game, options)
        self._arguments = (self.scenario, self.others, box_actions, options)
        self._step = self._java.step
        self.exchange = Exchange(self._java.exchange, box_actions)
        self.step_limit = None if self._java.stepLimit == JAVA_ENDLESS else int(self._java.stepLimit)

    def reset(self, seeds: Sequence[int | None]) -> None:
        """A seed starts its copy afresh. Without one a copy goes on in its world, or at first draws any."""
        for index, seed in enumerate(seeds):
            self.reset_one(index, seed)

    def reset_one(self, index: int, seed: int | None) -> None:
        _java.require_same_process()
        with _java.refusals():
            if seed is None and index < self._java.started():
                self._java.nextEpisode(index)
            else:
                self._java.start(index, secrets.randbelow(JAVA_SEEDS) if seed is None else _checked(seed))

    def step(self, autoreset: bool = False) -> None:
        _java.require_same_process()
        try:  # Cheaper than refusals(), which would take as long as the slot.
            self._step(autoreset)
        except jpype.JException as fault:
            raise _java.translated(fault) from None

    def close(self) -> None:
        if _java.running():  # Python may close what is left after Java has ended.
            self._java.close()

    def __reduce__(self) -> tuple[Any, ...]:
        _java.require_same_process()
        with _java.refusals():
            journals = [
                (int(self._java.seed(index)), np.array(self._java.actions(index)), np.array(self._java.amounts(index)))
                for index in range(self._java.started())
            ]
        return Copies, self._arguments, (journals, self.exchange.observations.copy())

    def __setstate__(self, state: tuple[list[Journal], Observation]) -> None:
        journals, observations = state
        with _java.refusals():
            for index, (seed, actions, amounts) in enumerate(journals):
                self._java.replay(index, seed, jpype.JInt[:](actions), jpype.JDouble[:](amounts))
        if journals and not np.array_equal(observations, self.exchange.observations):
            raise ValueError("this environment no longer plays as it did: Fallow, or a file that it reads, has changed")


def _checked(seed: int) -> int:
    if not hasattr(seed, "__index__") or seed < 0:
        raise ValueError(f"seed is {seed!r}; it must be a whole number from 0")
    return int(seed) % JAVA_SEEDS
