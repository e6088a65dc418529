"""The speed baseline for actor-critics: PPO spectrum sharing as one compiled JAX loop.

    python jax_ppo.py ../data/scenarios/four-users.json --seeds 4

It uses the simulator of jax_sharing.py, and is batched over users and seeds in the same way.
docs/actor-critics.md defines the job. Prints one JSON line. `seconds` leaves out start-up and compilation.
"""

from collections.abc import Callable
from typing import NamedTuple

import jax
import jax.numpy as jnp
import optax
from jax import Array
from jax_sharing import Band, Tree, Weights, command_line, dense, layer, report

HIDDEN, ROLLOUT_SLOTS, EPOCHS, BATCH = 64, 512, 4, 128
GAMMA, LAMBDA, CLIP, ENTROPY, MOST_NORM, RATE = 0.9, 0.8, 0.2, 0.01, 0.5, 1e-3

type Layers = tuple[Weights, Weights, Weights]


class Learner(NamedTuple):
    actor: Layers
    critic: Layers


class Samples(NamedTuple):
    """One user's slots, with what the policy and the critic made of them before the update."""

    seen: Array
    action: Array
    active: Array
    log_probability: Array
    advantage: Array
    goal: Array


def layers(key: Array, inputs: int, outputs: int) -> Layers:
    first, second, last = jax.random.split(key, 3)
    return dense(first, inputs, HIDDEN), dense(second, HIDDEN, HIDDEN), dense(last, HIDDEN, outputs)


def fresh_learner(key: Array, band: Band) -> Learner:
    for_actor, for_critic = jax.random.split(key)
    return Learner(layers(for_actor, band.channels, band.actions), layers(for_critic, band.channels, 1))


def outputs(net: Layers, x: Array) -> Array:
    for hidden in net[:-1]:
        x = jnp.tanh(layer(hidden, x))
    return layer(net[-1], x)


def log_policy(learner: Learner, seen: Array, action: Array) -> tuple[Array, Array]:
    """Of all actions, and of those taken."""
    every = jax.nn.log_softmax(outputs(learner.actor, seen))
    return every, jnp.take_along_axis(every, action[:, None], -1)[:, 0]


def judged(learner: Learner, seen: Array, action: Array, active: Array, reward: Array) -> Samples:
    """`seen` has one more row than there are slots: the state in which the rollout ended."""
    value = outputs(learner.critic, seen)[:, 0]
    surprise = (1 - GAMMA) * reward / (reward.std() + 1e-6) + GAMMA * value[1:] - value[:-1]

    def back(later: Array, now: Array) -> tuple[Array, Array]:
        total = now + GAMMA * LAMBDA * later
        return total, total

    advantage = jax.lax.scan(back, jnp.zeros(()), surprise, reverse=True)[1]
    standard = (advantage - advantage.mean()) / (advantage.std() + 1e-6)
    taken = log_policy(learner, seen[:-1], action)[1]
    return Samples(seen[:-1], action, active, taken, standard, value[:-1] + advantage)


def loss(learner: Learner, batch: Samples) -> Array:
    every, taken = log_policy(learner, batch.seen, batch.action)
    ratio = jnp.exp(taken - batch.log_probability)
    surrogate = jnp.minimum(ratio * batch.advantage, ratio.clip(1 - CLIP, 1 + CLIP) * batch.advantage)
    of_actor = ENTROPY * (jnp.exp(every) * every).sum(-1) - surrogate
    of_critic = (outputs(learner.critic, batch.seen)[:, 0] - batch.goal) ** 2 / 2
    return (batch.active * of_actor + of_critic).mean()


def job(band: Band, slots: int, evaluation_slots: int = 20_000) -> Callable[[Array], Array]:
    rollouts = slots // ROLLOUT_SLOTS
    falling = optax.linear_schedule(RATE, 0, rollouts * EPOCHS * (ROLLOUT_SLOTS // BATCH))
    optimizer = optax.chain(optax.clip_by_global_norm(MOST_NORM), optax.adam(falling))

    def play(team: Learner, idle: Array, key: Array, length: int, exploring: bool) -> tuple[Array, Tree]:
        # The largest logit after Gumbel noise is a draw from the policy. All the noise is made at once.
        for_noise, for_band = jax.random.split(key)
        noise = jax.random.gumbel(for_noise, (length, band.users, band.actions)) if exploring else jnp.zeros(length)

        def slot(now: Array, draws: Tree) -> tuple[Array, Tree]:
            logits = jax.vmap(lambda actor: outputs(actor, now.astype(float)))(team.actor)
            action = (logits + draws[0]).argmax(-1)
            after, active, reward = band.step(draws[1], now, action)
            return after, (now, action, active, reward)

        return jax.lax.scan(slot, idle, (noise, jax.random.split(for_band, length)))

    def improve(key: Array, learner: Learner, moments: Tree, samples: Samples) -> tuple[Learner, Tree]:
        def update(state: Tree, rows: Array) -> tuple[Tree, None]:
            gradient = jax.grad(loss)(state[0], Samples(*(column[rows] for column in samples)))
            change, later = optimizer.update(gradient, state[1])
            return (optax.apply_updates(state[0], change), later), None

        in_order = jnp.tile(jnp.arange(ROLLOUT_SLOTS), (EPOCHS, 1))
        batches = jax.random.permutation(key, in_order, axis=1, independent=True).reshape(-1, BATCH)
        return jax.lax.scan(update, (learner, moments), batches)[0]

    def rollout(state: Tree, key: Array) -> tuple[Tree, None]:
        team, moments, idle = state
        acting, shuffling = jax.random.split(key)
        idle, (seen, action, active, reward) = play(team, idle, acting, ROLLOUT_SLOTS, exploring=True)
        seen = jnp.vstack([seen, idle]).astype(float)
        samples = jax.vmap(judged, (0, None, 1, 1, 1))(team, seen, action, active, reward)
        team, moments = jax.vmap(improve)(jax.random.split(shuffling, band.users), team, moments, samples)
        return (team, moments, idle), None

    def run(key: Array) -> Array:
        weights, training, testing = jax.random.split(key, 3)
        team = jax.vmap(lambda k: fresh_learner(k, band))(jax.random.split(weights, band.users))
        state = (team, jax.vmap(optimizer.init)(team), jnp.ones(band.channels, bool))
        (team, _, idle), _ = jax.lax.scan(rollout, state, jax.random.split(training, rollouts))
        _, (_, _, active, reward) = play(team, idle, testing, evaluation_slots, exploring=False)
        return reward.sum() / active.sum()

    return run


def main() -> None:
    args = command_line(__doc__).parse_args()
    report("ppo", job(Band.load(args.scenario), args.slots), args.seeds)


if __name__ == "__main__":
    main()
