"""A policy's rows beside those of Fallow's methods."""

import inspect
import io
import os
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import jpype

from fallow import _java
from fallow._actions import Action
from fallow._exchange import Exchange

if TYPE_CHECKING:
    import pandas as pd

# It takes an observation, and action_masks if it has a parameter of that name.
Policy = Callable[..., Action]
PolicyFor = Callable[[int, int], Policy]

POLL_SECONDS = 0.002


def evaluate(
    scenario: _java.Scenario,
    policy: Policy | None = None,
    seeds: int = 5,
    baselines: _java.Methods | None = None,
    *,
    policy_for: PolicyFor | None = None,
    others: _java.Methods | None = None,
    name: str = "policy",
    trained_once: bool | None = None,
    first_seed: int = 1,
    slots: int | None = None,
    eval_slots: int | None = None,
    box_actions: bool = False,
    store: str | os.PathLike[str] | None = None,
) -> "pd.DataFrame":
    """Scores a policy on the channels that the baselines meet, and gives the rows of ./fallow run.

    Args:
        scenario: A scenario file, or a dict with its keys.
        policy: Maps an observation to an action, and remembers nothing. All users follow it.
        seeds: How many seeds, from first_seed.
        baselines: Names of Fallow's methods, or files of its trained agents. By default the system's plain rule.
        policy_for: In place of policy: maps (seed, user) to a fresh policy, which may remember. Where it
            has them, its methods start_episode() and outcome(action, reward, observation) are called, so it can learn.
        others: Leaves the policy only user 0, and names the method of the rest.
        name: The policy's entry in the column method.
        trained_once: Whether one training serves all seeds, so that their spread is not the method's, and Fallow's
            tables give it no interval. By default true for policy, and false for policy_for.
        slots: The training slots, which come before those that are scored.
        eval_slots: The slots that are scored.
        box_actions: Whether the policy acts as in make(box_actions=True).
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
            trainedOnce=policy_for is None if trained_once is None else trained_once,
            baselines=_java.methods(baselines, ","),
            seeds=seeds,
            firstSeed=first_seed,
            slots=slots,
            evalSlots=eval_slots,
            store=None if store is None else os.path.abspath(store),
        )
        if others:
            game = game.beside(*_java.methods(others, "+"))
        evaluation = _java.bridge("Evaluation")(game, options)
        shared = Exchange(evaluation.exchange, box_actions)
        for seed in map(int, evaluation.seeds()):
            policies = _Policies(shared, [fresh(seed, user) for user in range(shared.rows)])
            proxy = jpype.JProxy(_java.bridge("Evaluation$Policies"), inst=policies)
            evaluation.play(seed, _awaited(evaluation.firstSlotOfPolicy(seed)), proxy, policies.learns)
        csv = str(_awaited(evaluation.finish()))
    table = pd.read_csv(io.StringIO(csv), converters={"method": str}, float_precision="round_trip")
    # The CSV guards a name such as "+noise" against spreadsheets.
    table["method"] = table["method"].replace(f"'{name}", name)
    return table.astype({column: float for column in table.select_dtypes("integer").columns.drop("seed")})


def _maker(policy: Policy | None, policy_for: PolicyFor | None) -> PolicyFor:
    if callable(policy) and policy_for is None:
        if hasattr(policy, "outcome") or hasattr(policy, "start_episode"):
            raise ValueError("a policy that remembers or learns must be fresh for each seed and user: use policy_for")
        return lambda seed, user: policy
    if callable(policy_for) and policy is None:
        return policy_for
    raise ValueError("give one function: either policy(observation), or policy_for(seed, user)")


class _Policies:
    """One seed's policies, as Java's Evaluation.Policies."""

    def __init__(self, shared: Exchange, policies: Sequence[Policy]) -> None:
        self._shared = shared
        self._policies = policies
        self._masked = [_takes_masks(policy) for policy in policies]
        self._actions: list[Action] = [None] * len(policies)
        self.learns = any(hasattr(policy, "outcome") for policy in policies)

    def startEpisode(self) -> None:  # noqa: N802
        for policy in self._policies:
            if hasattr(policy, "start_episode"):
                policy.start_episode()

    def choose(self) -> None:
        shared = self._shared
        for user, policy in enumerate(self._policies):
            seen = shared.observations[user].copy()
            action = policy(seen, action_masks=shared.masks[user].astype(bool)) if self._masked[user] else policy(seen)
            shared.actions.put(user, action)
            self._actions[user] = action if shared.active[user] else None

    def outcome(self) -> None:
        shared = self._shared
        for user, policy in enumerate(self._policies):
            if hasattr(policy, "outcome"):
                policy.outcome(self._actions[user], shared.rewards.item(user), shared.observations[user].copy())

    def heartbeat(self) -> None:
        """Python notices Ctrl-C only while it runs."""


def _takes_masks(policy: Policy) -> bool:
    try:
        return "action_masks" in inspect.signature(policy).parameters
    except ValueError:  # A function written in C may have no signature.
        return False


def _awaited(future: _java.JavaObject) -> _java.JavaObject:
    """Polls, since Python notices Ctrl-C only between calls to Java."""
    try:
        while not future.isDone():
            time.sleep(POLL_SECONDS)
        return future.get()
    finally:
        future.cancel(True)
