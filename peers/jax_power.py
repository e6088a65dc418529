"""The speed baseline for power control: one shared network, its simulator and Adam as one compiled JAX loop.

    python jax_power.py --cells 10 --links 20

docs/power-control.md has the model, and docs/performance.md the job.
Prints one JSON line. `seconds` leaves out start-up and compilation.
"""

import argparse
import json
import time

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax import Array
from jax_sharing import Tree, Weights, dense, layer

SPACING, NEAREST, SLOT, SPEED, TOP, NOISE, CAP = 800.0, 35.0, 0.02, 2.5, 10**3.8, 10**-11.4, 1000.0
LEVELS = jnp.array([0] + [10 ** (-db / 10) for db in range(35, -1, -5)])  # shares of the top power
NEIGHBOURS, HIDDEN, BATCH, MEMORY, DROP_SLOTS, RATE = 5, 64, 128, 40_000, 50, 3e-3
SIDES = np.exp(1j * np.pi / 3 * np.arange(6))

type World = dict[str, Array]


def centres(cells: int) -> Array:
    found = [0j]
    for spot in found:
        for near in spot + SPACING * SIDES:
            if len(found) < cells and min(abs(near - other) for other in found) > 1:
                found.append(near)
    return jnp.array(found)


def inside(offset: Array) -> Array:
    return ((offset[..., None] * SIDES).real.max(-1) <= SPACING / 2) & (jnp.abs(offset) > NEAREST)


def bessel_j0(x: Array) -> Array:
    """Its series, good to 1e-5 up to the 2.1 that occurs here."""
    y = x * x / 4
    return 1 - y * (1 - y / 4 * (1 - y / 9 * (1 - y / 16 * (1 - y / 25))))


def gains(world: World, sites: Array) -> Array:
    """[n, m]: device n's SNR from link m's station at top power."""
    loss = 128.1 + 37.6 * jnp.log10(jnp.abs(world["at"][:, None] - sites) / 1000) + 10 * world["shadow"]
    return (jnp.abs(world["fade"]) ** 2 * 10 ** ((10 * np.log10(TOP / NOISE) - loss) / 10))[:, world["cell"]]


def drop(key: Array, sites: Array, links: int) -> World:
    keys = jax.random.split(key, 6)
    cell = jax.random.randint(keys[0], (links,), 0, len(sites))
    spots = jax.random.uniform(keys[1], (links, 24, 2), minval=-0.6 * SPACING, maxval=0.6 * SPACING) @ jnp.array(
        [1, 1j]
    )
    world = {
        "cell": cell,
        "at": sites[cell] + spots[jnp.arange(links), inside(spots).argmax(1)],
        "away": jnp.zeros(links),
        "speed": SPEED * jax.random.uniform(keys[2], (links,)),
        "heading": 2 * np.pi * jax.random.uniform(keys[3], (links,)),
        "shadow": jax.random.normal(keys[4], (links, len(sites))),
        "fade": jax.random.normal(keys[5], (links, len(sites)), jnp.complex64),
        "cross": jnp.zeros((links, links)),
        "older": jnp.zeros((links, 1 + 2 * NEIGHBOURS)),
        "slot": 0,
    }
    return play(world | {"gain": gains(world, sites)}, sites, jax.random.fold_in(key, 1), jnp.ones(links))[0]


def move(world: World, sites: Array, key: Array) -> World:
    keys, slot = jax.random.split(key, 3), world["slot"] + 1
    draws = jax.random.uniform(keys[0], (3, len(world["cell"])), minval=-1)
    speed = jnp.clip(world["speed"] + (slot % 50 == 0) * 0.5 * draws[0], 0, SPEED)
    heading = world["heading"] + (slot % 50 == 0) * 0.175 * draws[1]
    to = world["at"] + SLOT * speed * jnp.exp(1j * heading)
    nearest = jnp.abs(to[:, None] - sites).argmin(1)
    allowed = inside(to - sites[nearest])
    away = jnp.where(allowed & (nearest != world["cell"]), world["away"] + 1, 0)

    def renewed(old: Array, kept: Array, key: Array) -> Array:
        return kept[:, None] * old + jnp.sqrt(1 - kept**2)[:, None] * jax.random.normal(key, old.shape, old.dtype)

    world = world | {
        "slot": slot,
        "speed": speed,
        "heading": jnp.where(allowed, heading, np.pi * draws[2]),
        "at": jnp.where(allowed, to, world["at"]),
        "away": away,
        "cell": jnp.where(away >= 50, nearest, world["cell"]),
        "shadow": renewed(world["shadow"], jnp.exp(-SLOT * speed / 10), keys[1]),
        "fade": renewed(world["fade"], bessel_j0(2 * np.pi * speed * 2e9 / 3e8 * SLOT), keys[2]),
    }
    return world | {"gain": gains(world, sites)}


def split(gain: Array) -> tuple[Array, Array]:
    return jnp.diag(gain), gain * (1 - jnp.eye(len(gain)))


def rate(signal: Array, rest: Array) -> Array:
    return jnp.log2(1 + jnp.minimum(CAP, signal / rest))


def play(world: World, sites: Array, key: Array, power: Array) -> tuple[World, Array]:
    def scaled(ratio: Array) -> Array:
        return jnp.log10(1 + ratio) / 4

    own, others = split(world["gain"])
    rest = others @ power + 1
    rates = rate(own * power, rest)
    cross = jnp.where(power[:, None] > 0, others.T, world["cross"])
    received, loudest = jax.lax.top_k(others * power, NEIGHBOURS)
    harm, victims = jax.lax.top_k(cross / rest, NEIGHBOURS)
    interferers = jnp.c_[scaled(rest), scaled(received), jnp.where(received > 2, rates[loudest] / 10, -0.1)]
    after = move(world, sites, key)
    seen = jnp.c_[
        scaled(1e4 * power),
        rates / 10,
        scaled(jnp.diag(after["gain"])),
        scaled(own),
        interferers,
        world["older"],
        scaled(own[victims]),
        rates[victims] / 10,
        scaled(harm),
    ]
    return after | {"cross": cross, "older": interferers, "seen": seen}, rates.mean()


def effects(gain: Array, power: Array) -> Array:
    """[n, l]: the sum of rates with link n at level l, less that with it silent."""
    own, others = split(gain)
    rest = others @ power + 1
    changed = jnp.maximum(1, rest + (LEVELS - power[:, None])[:, :, None] * others.T[:, None, :])
    sums = rate(own * power, changed).sum(2) + rate(own[:, None] * LEVELS, rest[:, None])
    return sums - sums[:, :1]


def values(net: list[Weights], seen: Array) -> Array:
    return layer(net[2], jax.nn.relu(layer(net[1], jax.nn.relu(layer(net[0], seen)))))


def train(key: Array, sites: Array, links: int, slots: int) -> list[Weights]:
    adam = optax.adam(optax.linear_schedule(RATE, 0, slots))
    sizes = drop(key, sites, links)["seen"].shape[1], HIDDEN, HIDDEN, len(LEVELS)
    net = [dense(k, a, b) for k, a, b in zip(jax.random.split(key, 3), sizes, sizes[1:], strict=False)]

    def step(carry: Tree, key: Array) -> tuple[Tree, None]:
        world, (net, moments, states, goals, slot) = carry
        keys = jax.random.split(key, 4)
        explore = jax.random.uniform(keys[0], (links,)) < 0.02 * (1 - slot / slots)
        power = LEVELS[
            jnp.where(
                explore, jax.random.randint(keys[1], (links,), 0, len(LEVELS)), values(net, world["seen"]).argmax(1)
            )
        ]
        states = jax.lax.dynamic_update_slice(states, world["seen"], (slot * links % MEMORY, 0))
        goals = jax.lax.dynamic_update_slice(goals, effects(world["gain"], power) / 4, (slot * links % MEMORY, 0))
        rows = jax.random.randint(keys[2], (BATCH,), 0, jnp.minimum(MEMORY, (slot + 1) * links))
        change, moments = adam.update(
            jax.grad(lambda n: ((values(n, states[rows]) - goals[rows]) ** 2).sum(1).mean())(net), moments
        )
        return (
            play(world, sites, keys[3], power)[0],
            (optax.apply_updates(net, change), moments, states, goals, slot + 1),
        ), None

    def episode(learner: Tree, key: Array) -> tuple[Tree, None]:
        return jax.lax.scan(step, (drop(key, sites, links), learner), jax.random.split(key, DROP_SLOTS))[0][1], None

    learner = net, adam.init(net), jnp.zeros((MEMORY, sizes[0])), jnp.zeros((MEMORY, len(LEVELS))), 0
    return jax.lax.scan(episode, learner, jax.random.split(key, slots // DROP_SLOTS))[0][0]


def score(net: list[Weights], key: Array, sites: Array, links: int, drops: int) -> Array:
    def episode(key: Array) -> Array:
        return jax.lax.scan(
            lambda world, k: play(world, sites, k, LEVELS[values(net, world["seen"]).argmax(1)]),
            drop(key, sites, links),
            jax.random.split(key, DROP_SLOTS),
        )[1].mean()

    return jax.lax.map(episode, jax.random.split(key, drops)).mean()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    for name, usual in ("cells", 10), ("links", 20), ("slots", 20_000):
        parser.add_argument(f"--{name}", type=int, default=usual)
    options = parser.parse_args()
    sites = centres(options.cells)
    job = jax.jit(
        lambda key: score(
            train(key, sites, options.links, options.slots), jax.random.fold_in(key, 9), sites, options.links, 200
        )
    )
    job = job.lower(jax.random.key(1)).compile()
    start = time.perf_counter()
    mean_rate = float(job(jax.random.key(1)))
    print(json.dumps(vars(options) | {"seconds": round(time.perf_counter() - start, 2), "rate": round(mean_rate, 3)}))
