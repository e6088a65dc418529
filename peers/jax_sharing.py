"""The speed baseline: DQN and DRQN spectrum sharing as one compiled JAX loop.

    python jax_sharing.py ../data/scenarios/single-user.json dqn --seeds 8

Simulator, replay and Adam are all inside one jitted scan, batched over users and seeds,
which is the fastest way to run this job in Python. docs/performance.md defines the job.
Prints one JSON line. `seconds` leaves out start-up and compilation.
"""

import argparse
import json
import time
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax import Array

Weights = tuple[Array, Array]
Net = dict[str, Weights]
Tree = tuple[Any, ...]

HIDDEN, MEMORY, GAMMA, RATE, SYNC_SLOTS, WARM_UP, SEQUENCE = 64, 10_000, 0.9, 1e-3, 1024, 1024, 8
BATCH, EVERY = {"dqn": 32, "drqn": 16}, {"dqn": 4, "drqn": 16}


class Band:
    def __init__(self, scenario: dict[str, Any]) -> None:
        self.stay_idle = jnp.array([c["stayIdle"] for c in scenario["channels"]])
        self.stay_busy = jnp.array([c["stayBusy"] for c in scenario["channels"]])
        tx, rx = (np.array([u[end] for u in scenario["users"]]) for end in ("tx", "rx"))
        metres = np.maximum(np.linalg.norm(tx[:, None] - rx[None], axis=-1), 1)
        loss = 41 + 22.7 * np.log10(metres) + 20 * np.log10(scenario["carrierGhz"] / 5)
        self.gain = jnp.array(10 ** ((-loss - scenario["noiseDbm"]) / 10))
        self.powers, self.rule = jnp.array(scenario["powersMw"], float), scenario["reward"]
        self.active_rate, self.channels, self.users = scenario["activeRate"], len(self.stay_idle), len(tx)
        self.actions = self.channels * len(self.powers) + 1

    @staticmethod
    def load(path: str) -> "Band":
        with open(path) as file:
            return Band(json.load(file))

    def step(self, key: Array, idle: Array, action: Array) -> tuple[Array, Array, Array]:
        move, wake = jax.random.split(key)
        idle = jax.random.uniform(move, idle.shape) < jnp.where(idle, self.stay_idle, 1 - self.stay_busy)
        active = jax.random.uniform(wake, action.shape) < self.active_rate
        sending = active & (action > 0)
        channel, level = jnp.divmod(jnp.maximum(action - 1, 0), len(self.powers))
        power = self.powers[level]
        heard = (power * sending)[:, None] * self.gain * (channel[:, None] == channel[None])
        sinr = jnp.diag(heard) / (1 + (heard * (1 - jnp.eye(self.users))).sum(0))
        if self.rule["type"] == "capacity":
            payoff = jnp.log2(1 + sinr)
        else:
            payoff = (sinr >= 10 ** (self.rule["sinrDb"] / 10)) * (
                self.rule["successBonus"] - self.rule["powerCost"] * jnp.log2(power)
            )
        return idle, active, sending * jnp.where(idle[channel], payoff, -self.rule["collisionPenalty"])


def dense(key: Array, inputs: int, outputs: int) -> Weights:
    return jax.random.uniform(key, (inputs, outputs), minval=-1) / inputs**0.5, jnp.zeros(outputs)


def network(key: Array, kind: str, band: Band) -> Net:
    k = jax.random.split(key, 4)
    net = {"hidden": dense(k[0], HIDDEN, HIDDEN), "out": dense(k[1], HIDDEN, band.actions)}
    if kind == "dqn":
        return net | {"in": dense(k[2], band.channels, HIDDEN)}
    return net | {"in": dense(k[2], band.channels, 3 * HIDDEN), "state": dense(k[3], HIDDEN, 3 * HIDDEN)}


def layer(weights: Weights, x: Array) -> Array:
    return x @ weights[0] + weights[1]


def head(net: Net, features: Array) -> Array:
    return layer(net["out"], jax.nn.relu(layer(net["hidden"], features)))


def gru(net: Net, state: Array, projected: Array) -> Array:
    (r, z, n), (hr, hz, hn) = jnp.split(projected, 3, -1), jnp.split(layer(net["state"], state), 3, -1)
    keep = jax.nn.sigmoid(z + hz)
    return keep * state + (1 - keep) * jnp.tanh(n + jax.nn.sigmoid(r + hr) * hn)


def values(net: Net, kind: str, seen: Array) -> Array:
    if kind == "dqn":
        return head(net, jax.nn.relu(layer(net["in"], seen)))
    _, states = jax.lax.scan(
        lambda h, x: (gru(net, h, x),) * 2, jnp.zeros((seen.shape[1], HIDDEN)), layer(net["in"], seen)
    )
    return head(net, states)


def job(band: Band, kind: str, slots: int, evaluation_slots: int = 20_000) -> Callable[[Array], Array]:
    adam, users = optax.adam(RATE), jnp.arange(band.users)

    def play(nets: Net, world: Tree, key: Array, epsilon: Array | float) -> tuple[Tree, Tree]:
        idle, state = world
        explore, pick, move = jax.random.split(key, 3)
        first = jax.vmap(lambda net: layer(net["in"], idle.astype(float)))(nets)
        state = jax.nn.relu(first) if kind == "dqn" else jax.vmap(gru)(nets, state, first)
        action = jnp.where(
            jax.random.uniform(explore, users.shape) < epsilon,
            jax.random.randint(pick, users.shape, 0, band.actions),
            jax.vmap(head)(nets, state).argmax(-1),
        )
        after, active, reward = band.step(move, idle, action)
        every = (band.users, 1)
        return (after, state), (jnp.tile(idle, every), action, reward, jnp.tile(after, every), active)

    def learn(key: Array, net: Net, target: Net, moments: Tree, memory: Tree, stored: Array) -> tuple[Net, Tree]:
        if kind == "dqn":
            rows = jax.random.randint(key, (BATCH[kind],), 0, jnp.minimum(stored, MEMORY))
        else:
            age = jax.random.randint(key, (BATCH[kind],), SEQUENCE, jnp.minimum(stored, MEMORY))
            rows = (stored - age + jnp.arange(SEQUENCE)[:, None]) % MEMORY
        seen, action, reward, after, active = (column[rows] for column in memory)
        goal = reward + GAMMA * values(target, kind, after.astype(float)).max(-1)

        def loss(weights: Net) -> Array:
            chosen = jnp.take_along_axis(values(weights, kind, seen.astype(float)), action[..., None], -1)[..., 0]
            return (active * (chosen - goal) ** 2).mean()

        change, moments = adam.update(jax.grad(loss)(net), moments)
        return optax.apply_updates(net, change), moments

    def block(carry: Tree, start: Array, target: Net, learning: bool) -> tuple[Tree, None]:
        key, nets, moments, world, memory, stored = carry
        key, acting, sampling = jax.random.split(key, 3)
        epsilon = jnp.maximum(0.02, 1 - start / (0.2 * slots))
        world, fresh = jax.lax.scan(
            lambda w, k: play(nets, w, k, epsilon), world, jax.random.split(acting, EVERY[kind])
        )
        kept = fresh[-1] | (kind == "drqn")
        rows = jnp.where(kept, (stored + kept.cumsum(0) - 1) % MEMORY, MEMORY)
        memory = tuple(old.at[users, rows].set(new, mode="drop") for old, new in zip(memory, fresh, strict=True))
        stored += kept.sum(0)
        if learning:
            nets, moments = jax.vmap(learn)(
                jax.random.split(sampling, band.users), nets, target, moments, memory, stored
            )
        return (key, nets, moments, world, memory, stored), None

    def period(carry: Tree, start: Array | int, learning: bool = True) -> tuple[Tree, None]:
        starts = start + jnp.arange(0, SYNC_SLOTS, EVERY[kind])
        return jax.lax.scan(lambda c, s: block(c, s, carry[1], learning), carry, starts)

    def run(key: Array) -> Array:
        key, weights, testing = jax.random.split(key, 3)
        nets = jax.vmap(lambda k: network(k, kind, band))(jax.random.split(weights, band.users))
        shape = (band.users, MEMORY)
        flags = jnp.zeros(shape + (band.channels,), bool)
        memory = (flags, jnp.zeros(shape, int), jnp.zeros(shape), flags, jnp.zeros(shape, bool))
        world = (jnp.ones(band.channels, bool), jnp.zeros((band.users, HIDDEN)))
        carry = (key, nets, jax.vmap(adam.init)(nets), world, memory, jnp.zeros(band.users, int))
        carry, _ = period(carry, 0, learning=False)
        carry, _ = jax.lax.scan(period, carry, jnp.arange(WARM_UP, slots, SYNC_SLOTS))
        _, (_, _, reward, _, active) = jax.lax.scan(
            lambda w, k: play(carry[1], w, k, 0.0), carry[3], jax.random.split(testing, evaluation_slots)
        )
        return reward.sum() / active.sum()

    return run


def command_line(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenario")
    parser.add_argument("--slots", type=int, default=200_704)
    parser.add_argument("--seeds", type=int, default=1)
    return parser


def report(agent: str, run: Callable[[Array], Array], seeds: int) -> None:
    keys = jax.random.split(jax.random.key(0), seeds)
    if seeds == 1:
        keys = keys[0]
    else:
        run = jax.vmap(run)
    started = time.perf_counter()
    compiled = jax.jit(run).lower(keys).compile()
    ready = time.perf_counter()
    reward = float(compiled(keys).mean())
    print(
        json.dumps(
            {
                "agent": agent,
                "seeds": seeds,
                "reward": round(reward, 3),
                "compileSeconds": round(ready - started, 2),
                "seconds": round(time.perf_counter() - ready, 2),
            }
        )
    )


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("agent", choices=BATCH)
    args = parser.parse_args()
    report(args.agent, job(Band.load(args.scenario), args.agent, args.slots), args.seeds)


if __name__ == "__main__":
    main()
