"""For ./fallow bench python: prints the steps a second of CartPole, of a scenario, and of 256 copies of it."""

import json
import statistics
import sys
import time
from typing import Any

import gymnasium

import fallow

COPIES = 256
ROUNDS = 7


def steps_per_second(
    env: gymnasium.Env[Any, Any] | gymnasium.vector.VectorEnv[Any, Any, Any], calls: int, copies: int = 1
) -> float:
    """With random actions, drawn beforehand, and with the resets that its episodes need."""
    actions = [env.action_space.sample() for _ in range(calls)]
    env.reset()
    start = time.process_time()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if copies == 1 and (terminated or truncated):
            env.reset()
    return copies * calls / (time.process_time() - start)


def main(scenario: str) -> None:
    # Without the wrappers of gymnasium.make, which would slow it down.
    cartpole = gymnasium.make("CartPole-v1").unwrapped
    one, copies = fallow.make(scenario), fallow.make_vec(scenario, COPIES)
    rounds = [
        {
            "cartpole": steps_per_second(cartpole, 20_000),
            "one": steps_per_second(one, 20_000),
            "copies": steps_per_second(copies, 1000, COPIES),
        }
        for _ in range(ROUNDS)
    ]
    print(json.dumps({name: statistics.median(rates[name] for rates in rounds) for name in rounds[0]}))


if __name__ == "__main__":
    main(sys.argv[1])
