"""A policy's rows beside those of Fallow's methods."""

import io
import os
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from fallow import _java
from fallow._exchange import Action, Exchange, Observation

if TYPE_CHECKING:
    import pandas as pd

Policy = Callable[[Observation], Action]
PolicyFor = Callable[[int, int], Policy]

POLL_SECONDS = 0.01


def evaluate(
    scenario: _java.Scenario,
    policy: Policy | None = None,
    seeds: int = 5,
    baselines: Sequence[str] | None = None,
    *,
    policy_for: PolicyFor | None = None,
    others: str | None = None,
    name: str = "policy",
    first_seed: int = 1,
    slots: int | None = None,
    eval_slots: int | None = None,
    store: str | os.PathLike[str] | None = None,
) -> "pd.DataFrame":
    """Scores a policy on the channels that the baselines meet, and gives the rows of ./fallow run.

    Args:
        scenario: A scenario file, or a dict with its keys.
        policy: Maps an observation to an action, and remembers nothing. All users follow it.
        seeds: How many seeds, from first_seed.
        baselines: Names of Fallow's methods. By default aloha, or in hetnet max-rsrp.
        policy_for: In place of policy: maps (seed, user) to a fresh policy, which may remember and learn.
        others: Leaves the policy only user 0, and names the method of the rest.
        name: The policy's entry in the column method.
        slots: The training slots, which come before those that are scored.
        eval_slots: The slots that are scored.
        store: A folder that keeps all rows, for Results.load in a notebook.
    """
    import pandas as pd  # Here, since it is slow to load and no worker process needs it.

    fresh = _maker(policy, policy_for)
    with _java.refusals():
        game = _java.game(scenario)
        if baselines is None:
            baselines = str(game.usualBaseline())
        options = _java.options(
            name=name,
            remembers=policy_for is not None,
            baselines=baselines.split(",") if isinstance(baselines, str) else baselines,
            seeds=seeds,
            firstSeed=first_seed,
            slots=slots,
            evalSlots=eval_slots,
            store=None if store is None else os.path.abspath(store),
        )
        evaluation = _java.bridge("Evaluation")(game if others is None else game.beside(str(others)), options)
        shared = Exchange(evaluation.exchange)
        for seed in map(int, evaluation.seeds()):
            _play(evaluation, shared, seed, [fresh(seed, user) for user in range(shared.rows)])
        csv = _awaited(evaluation.finish())
    table = pd.read_csv(io.StringIO(csv), converters={"method": str}, float_precision="round_trip")
    # The CSV guards a name such as "+noise" against spreadsheets.
    table["method"] = table["method"].replace(f"'{name}", name)
    return table.astype({column: float for column in table.columns.drop(["method", "seed"])})


def _maker(policy: Policy | None, policy_for: PolicyFor | None) -> PolicyFor:
    if callable(policy) and policy_for is None:
        return lambda seed, user: policy
    if callable(policy_for) and policy is None:
        return policy_for
    raise ValueError("give one function: either policy(observation), or policy_for(seed, user)")


def _play(evaluation: _java.JavaObject, shared: Exchange, seed: int, policies: Sequence[Policy]) -> None:
    def choose() -> None:
        for user, policy in enumerate(policies):
            shared.put(user, policy(shared.observations[user].copy()))

    evaluation.play(seed, choose, lambda: None)


def _awaited(future: _java.JavaObject) -> str:
    """Polls, since Python notices Ctrl-C only between calls to Java."""
    try:
        while not future.isDone():
            time.sleep(POLL_SECONDS)
        return str(future.get())
    finally:
        future.cancel(True)
