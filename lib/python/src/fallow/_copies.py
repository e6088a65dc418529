"""What the three kinds of environment have in common."""

import secrets
from collections.abc import Sequence

import jpype

from fallow import _java
from fallow._exchange import Exchange

JAVA_SEEDS = 2**63


class Copies:
    """Copies of a game, each with its rows in the exchange."""

    def __init__(self, game: _java.JavaObject, count: int, max_episode_steps: int | None, slots: int | None) -> None:
        options = _java.options(copies=count, maxEpisodeSteps=max_episode_steps, slots=slots)
        self._java = _java.bridge("Copies")(game, options)
        self._step = self._java.step
        self.exchange = Exchange(self._java.exchange)

    def reset(self, seeds: Sequence[int | None]) -> None:
        """A seed starts its copy afresh. Without one a copy goes on in its world, or at first draws any."""
        _java.require_same_process()
        with _java.refusals():
            for index, seed in enumerate(seeds):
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


def _checked(seed: int) -> int:
    if not hasattr(seed, "__index__") or seed < 0:
        raise ValueError(f"seed is {seed!r}; it must be a whole number from 0")
    return int(seed) % JAVA_SEEDS
