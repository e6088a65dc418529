import io
import subprocess
import threading

import numpy as np
import pandas as pd
import pytest
from games import ACCESS, FOUR, HETNET, LINKS, POWER, ROOT, SINGLE, always, play, train

import fallow

SHORT = {"seeds": 2, "slots": 3000, "eval_slots": 500}


def first_idle(observation):
    return 1 + observation[:15].argmin()


def test_a_policy_that_is_a_baseline_gets_the_rows_of_the_command_line():
    """Channel 7 is the one that is idle most often."""
    table = fallow.evaluate(SINGLE, always(1 + 7), baselines=["best-fixed"], name="+1", **SHORT)
    command = [ROOT / "fallow", "run", SINGLE, *"--method best-fixed --seeds 2 --slots 3000 --eval-slots 500".split()]
    printed = pd.read_csv(io.StringIO(subprocess.check_output(command, text=True)))
    assert list(table.columns) == list(printed.columns)
    assert list(table.method) == ["+1"] * 2 + ["best-fixed"] * 2
    for _, rows in table.groupby("method"):
        for column in printed.columns.drop(["method", "seconds"]):
            assert list(rows[column]) == pytest.approx(list(printed[column]))


def test_a_seed_of_make_is_that_seed_of_an_experiment():
    _, rewards = play(fallow.make(SINGLE), first_idle, 3500, seed=2)
    assert fallow.evaluate(SINGLE, first_idle, **SHORT).reward[1] == pytest.approx(rewards[3000:].mean())


@pytest.mark.parametrize("eval_slots", [0, 200])
def test_resting_in_the_training_slots_changes_no_column(scenario, eval_slots):
    steady = always((1, 10) if scenario == POWER else 1)
    common = {"seeds": 1, "baselines": [], "slots": 1100, "eval_slots": eval_slots}
    rested = fallow.evaluate(scenario, steady, **common)
    played = fallow.evaluate(scenario, policy_for=lambda seed, user: steady, **common)
    pd.testing.assert_frame_equal(rested.drop(columns="seconds"), played.drop(columns="seconds"))


def test_policy_for_tells_seeds_and_users_apart_and_sees_every_slot():
    calls = {}

    def take_turns(seed, user):
        calls[seed, user] = 0

        def policy(observation):
            calls[seed, user] += 1
            return int(calls[seed, user] % 4 == user)

        return policy

    table = fallow.evaluate(ACCESS, policy_for=take_turns, first_seed=8, **SHORT)
    assert list(table.throughput[:2]) == [1, 1]
    assert calls == {(seed, user): 3500 for seed in (8, 9) for user in range(4)}


class Learner:
    """Sends in every other slot, and notes all that it is told."""

    def __init__(self):
        self.told = []
        self.episodes = 0

    def __call__(self, observation):
        return len(self.told) % 2

    def start_episode(self):
        self.episodes += 1

    def outcome(self, action, reward, observation):
        self.told.append((action, reward, observation))


def test_a_policy_is_told_the_outcomes_that_make_gives():
    learner = Learner()
    table = fallow.evaluate(FOUR, policy_for=lambda *_: learner, others="aloha", seeds=1, slots=100, eval_slots=200)
    env = fallow.make(FOUR)
    _, info = env.reset(seed=1)
    for slot, (action, reward, observation) in enumerate(learner.told):
        assert action == (slot % 2 if info["active"] else None)
        seen, earned, _, _, info = env.step(slot % 2)
        assert reward == earned and np.array_equal(observation, seen)
    scored = [reward for action, reward, _ in learner.told[100:] if action is not None]
    assert len(learner.told) == 300 and table.own_reward[0] == pytest.approx(np.mean(scored))


def test_a_policy_is_told_where_episodes_start_and_is_shared_by_no_seeds():
    learner = Learner()
    fallow.evaluate(ACCESS, policy_for=lambda *_: learner, others="aloha", seeds=1, slots=100, eval_slots=150)
    assert learner.episodes == 5
    with pytest.raises(ValueError, match="use policy_for"):
        fallow.evaluate(ACCESS, learner)


def test_a_policy_that_asks_for_masks_gets_them():
    masks = []
    once = {"seeds": 1, "slots": 0, "eval_slots": 1, "others": "max-rsrp"}
    fallow.evaluate(HETNET, lambda seen, action_masks: masks.append(action_masks) or 0, **once)
    env = fallow.make(HETNET)
    env.reset(seed=1)
    assert np.array_equal(masks, [env.action_masks()]) and not masks[0].all()


def test_water_filling_reaches_the_optimum():
    snr_per_mw, price_per_mw = 10 ** ((60.533 - 41 - 22.7 * np.log10(20)) / 10), 0.05

    def fill(observation):
        fade = observation[1] / (1 - observation[1])
        return np.array([1]), np.clip(1 / (price_per_mw * np.log(2)) - 1 / (snr_per_mw * fade), 0, 100)

    table = fallow.evaluate(POWER, fill, seeds=1, baselines=[], slots=0, eval_slots=10_000)
    assert table.reward.item() == pytest.approx(0.536, abs=0.02)


def test_beside_others_the_policy_has_a_reward_of_its_own():
    table = fallow.evaluate(FOUR, always(0), others="aloha", baselines=[], **SHORT)
    assert list(table.own_reward) == [0, 0] and table.reward.min() > 5


def test_saved_agents_are_baselines_and_neighbours(tmp_path):
    file = train(FOUR, "q-learning", 3000, tmp_path / "a+b, saved.json")
    once = {"seeds": 1, "slots": 3000, "eval_slots": 500}
    table = fallow.evaluate(FOUR, always(0), baselines=["q-learning", str(file)], **once)
    assert list(table.method) == ["policy", "q-learning", "a+b, saved"]
    assert table.reward[2] == table.reward[1]
    assert fallow.evaluate(FOUR, always(0), others=file, baselines=[], **once).throughput.item() > 0
    with pytest.raises(ValueError, match="cannot run on"):
        fallow.evaluate(SINGLE, always(0), baselines=file)


def test_each_system_has_a_usual_baseline():
    assert list(fallow.evaluate(HETNET, always(0), seeds=1, slots=0, eval_slots=5).method) == ["policy", "max-rsrp"]
    assert list(fallow.evaluate(LINKS, always(0), seeds=1, eval_slots=50).method) == ["policy", "full-power"]


def test_the_policy_runs_on_the_callers_thread_and_its_errors_come_through():
    def broken(observation):
        raise KeyError(threading.current_thread())

    with pytest.raises(KeyError, match="MainThread"):
        fallow.evaluate(SINGLE, broken, **SHORT)
    with pytest.raises(ValueError, match="action of user 0 is 16"):
        fallow.evaluate(SINGLE, always(16), **SHORT)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"baselines": ["alhoa"]}, 'did you mean "aloha"'),
        ({"name": "aloha"}, 'two methods are called "aloha"'),
        ({"seeds": 0}, "seeds is 0"),
        ({"seeds": 2.5}, "seeds"),
        ({"store": SINGLE}, "single-user.json"),
        ({"policy_for": print}, "give one function"),
    ],
)
def test_bad_arguments_are_refused_before_the_policy_plays(arguments, message):
    with pytest.raises(ValueError, match=message):
        fallow.evaluate(SINGLE, lambda observation: pytest.fail("it played"), **arguments)
