"""Fallow's simulators as Gymnasium and PettingZoo environments. All simulation runs in Java, in this process."""

from fallow._evaluate import Policy, evaluate
from fallow._gymnasium import make, make_vec
from fallow._pettingzoo import parallel_env

__all__ = ["Policy", "evaluate", "make", "make_vec", "parallel_env"]
