"""Fallow's simulators as Gymnasium and PettingZoo environments. All simulation runs in Java, in this process."""

from fallow._evaluate import evaluate
from fallow._gymnasium import make, make_vec
from fallow._pettingzoo import parallel_env

__all__ = ["evaluate", "make", "make_vec", "parallel_env"]
