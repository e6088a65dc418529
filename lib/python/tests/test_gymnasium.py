import copy
import pickle

import gymnasium
import numpy as np
import pytest
from games import ACCESS, FOUR, HETNET, POWER, SINGLE, always, example, play
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import SyncVectorEnv

import fallow

# The inputs of power-control may be any real numbers.
UNBOUNDED = "ignore:.*observation space .* value is -?infinity"


@pytest.mark.filterwarnings("error", UNBOUNDED, "ignore:.*we recommend using a symmetric")  # A power is in mW.
def test_every_system_passes_gymnasiums_check(scenario):
    check_env(fallow.make(scenario))


@pytest.mark.filterwarnings("error", UNBOUNDED)
def test_box_actions_pass_gymnasiums_check(scenario):
    check_env(fallow.make(scenario, box_actions=True))


def test_a_box_action_is_the_best_scored_choice_at_its_place_in_the_range():
    box, pair = fallow.make_vec(POWER, 3, box_actions=True), fallow.make_vec(POWER, 3)
    box.reset(seed=1)
    pair.reset(seed=1)
    for _ in range(20):
        scored = box.step([[0.3, 0.2, 1], [-1, 0, -0.5], [0, 1, 7]])
        assert data_equivalence(scored[:4], pair.step(([0, 1, 1], [100, 25, 100]))[:4], exact=True)
    with pytest.raises(ValueError, match=r"batch of 3 from Box\(-1.0, 1.0, \(3,\)"):
        box.step([[0, np.nan, 0]] * 3)


@pytest.mark.parametrize("box_actions", [False, True])
def test_the_mask_fits_the_action_space(scenario, box_actions):
    env = fallow.make(scenario, box_actions=box_actions)
    _, info = env.reset(seed=1)
    for _ in range(30):
        action = env.action_space.sample(info["action_mask"])
        assert box_actions or env.action_masks()[action[0] if scenario == POWER else action]
        *_, info = env.step(action)


def test_the_registered_name_leaves_the_limit_to_gymnasium():
    def steps_of_an_episode(env):
        env.reset()
        return next(step for step in range(1, 9999) if env.step(0)[3])

    assert steps_of_an_episode(gymnasium.make("fallow:Fallow-v0", scenario=SINGLE, render_mode=None)) == 1000
    assert steps_of_an_episode(gymnasium.make("Fallow-v0", scenario=SINGLE, max_episode_steps=5000)) == 5000
    assert steps_of_an_episode(gymnasium.make(fallow.make(SINGLE).spec, max_episode_steps=1500)) == 1500
    assert steps_of_an_episode(fallow.make(SINGLE, max_episode_steps=9).spec.make()) == 9
    assert gymnasium.make_vec("Fallow-v0", 3, scenario=FOUR, others="greedy").reset()[0].shape[0] == 3


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_alike(scenario, duplicate):
    env = fallow.make_vec(scenario, 2, max_episode_steps=30)
    assert data_equivalence(duplicate(env).reset(seed=1), env.reset(seed=1))
    env.reset(seed=[None, 7])
    for _ in range(70):
        env.step(env.action_space.sample())
    twin = duplicate(duplicate(env))
    for _ in range(70):
        assert data_equivalence(twin.step(twin.action_space.sample()), env.step(env.action_space.sample()), exact=True)


def test_a_copy_has_what_the_other_users_have_learnt():
    env = fallow.make(FOUR, others="q-learning", slots=600)
    play(env, always(1), 500, seed=None)
    twin = copy.deepcopy(env)
    assert data_equivalence([twin.step(2) for _ in range(300)], [env.step(2) for _ in range(300)], exact=True)


def test_a_pickle_follows_no_later_edit_and_no_change_of_folder(recording, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    recording["trace"]["file"] = "trace.csv"
    (tmp_path / "band.json").write_text('{"trace": {"file": "trace.csv", "one": "idle"}, "powersMw": [1]}')
    envs = [fallow.make(recording), fallow.make("band.json")]
    recording["powersMw"].append(40)
    (tmp_path / "band.json").unlink()
    monkeypatch.chdir("/")
    for env in envs:
        assert pickle.loads(pickle.dumps(env)).action_space.n == env.spec.make().action_space.n == 3
    envs[0].reset(seed=1)
    saved = pickle.dumps(envs[0])
    (tmp_path / "trace.csv").write_text("0,1\n" * 70 + "1,0\n" * 30)
    with pytest.raises(ValueError, match="a file that it reads, has changed"):
        pickle.loads(saved)


def test_a_channel_is_as_busy_as_its_chain_says():
    band = {"channels": [{"stayIdle": 0.9, "stayBusy": 0.7}], "users": 1, "activeRate": 1}
    observations, rewards = play(fallow.make(band), always(1), 20_000)
    busy = observations[:, 0] == 1
    assert busy.mean() == pytest.approx(0.1 / (0.1 + 0.3), abs=0.025)
    assert np.array_equal(rewards < 0, busy)


def test_episodes_are_stretches_of_one_run_in_one_drawn_world():
    drawn = {"channels": 4, "users": 3}
    whole = play(fallow.make(drawn), always(2), 300)
    assert data_equivalence(play(fallow.make(drawn, max_episode_steps=7), always(2), 300), whole, exact=True)
    assert not data_equivalence(play(fallow.make(drawn), always(2), 300, seed=2), whole)


def test_unseeded_environments_differ():
    first, second = (play(fallow.make(SINGLE), always(0), 50, seed=None)[0] for _ in range(2))
    assert not np.array_equal(first, second)


@pytest.mark.parametrize(
    ("file", "limit", "steps", "flags"),
    [(SINGLE, None, 1000, (False, True)), (ACCESS, None, 50, (False, True)), (ACCESS, 20, 20, (False, True))],
)
def test_episodes_end_or_are_truncated(file, limit, steps, flags):
    env = fallow.make(file, max_episode_steps=limit)
    for _ in range(3):
        env.reset()
        assert [env.step(0)[2:4] for _ in range(steps)] == [(False, False)] * (steps - 1) + [flags]


def test_a_reset_within_an_episode_starts_a_whole_new_one():
    env = fallow.make(ACCESS, others="dqsa", slots=200)
    first, _ = env.reset(seed=1)
    env.step(1)
    assert np.array_equal(env.reset()[0], first)
    assert [env.step(1)[3] for _ in range(50)].index(True) == 49
    with pytest.raises(ValueError, match=r"ended; call reset\(\)"):
        env.step(1)


def test_a_recording_never_shows_what_it_holds_out(recording):
    observations, _ = play(fallow.make(recording, slots=100), always(0), 1000)
    assert np.all(observations[:, :2] == [0, 1])
    assert fallow.evaluate(recording, always(2), seeds=1, baselines=[]).throughput.item() == 1


def test_a_user_with_nothing_to_send_has_its_action_ignored():
    env = fallow.make(FOUR)
    _, info = env.reset(seed=1)
    active = []
    for _ in range(900):
        active.append(info["active"])
        assert info["action_mask"].sum() == (25 if active[-1] else 1)
        observation, reward, _, _, info = env.step(3)
        last_action = observation[-27:-2]
        assert last_action[3] == 1 if active[-1] else (reward, last_action.sum()) == (0, 0)
    assert np.mean(active) == pytest.approx(0.3, abs=0.05)


def test_the_mask_leaves_out_stations_beyond_reach():
    env = fallow.make(HETNET)
    mask = env.reset(seed=1)[1]["action_mask"]
    assert 0 < mask.sum() < env.action_space.n and mask.sum() % 20 == 0
    got_through = {
        allowed: any(env.step(action)[0][-2] for action in np.flatnonzero(mask == allowed)) for allowed in (0, 1)
    }
    assert got_through == {0: False, 1: True}


@pytest.mark.parametrize("heeds_mask", [False, True])
def test_no_agent_hits_an_owner_beyond_the_limit(heeds_mask):
    """Short episodes are stretches of one run, and so earn no fresh credit."""
    band = {"channels": [{"stayIdle": 0.6, "stayBusy": 0.6}], "activeRate": 1, "powersMw": [20], "ownerLimit": 0.05}
    env = fallow.make(band, max_episode_steps=10)
    _, info = env.reset(seed=1)
    hits = busy = closed = 0
    for _ in range(5000):
        is_open = info["action_mask"][1]
        seen, reward, _, truncated, info = env.step(is_open if heeds_mask else 1)
        busy, hits, closed = busy + seen[0], hits + (reward < 0), closed + (not is_open)
        assert (reward == 0) == (not is_open) and hits <= 1 + 0.05 * busy
        if truncated:
            _, info = env.reset()
    assert hits > 0.04 * busy and closed > 1000


def test_other_users_learn_to_leave_a_taken_channel():
    band = {"channels": [{"stayIdle": 0.99, "stayBusy": 0}] * 2, "users": 2, "activeRate": 1, "powersMw": [20]}
    env = fallow.make({**band, "reward": {"type": "threshold", "sinrDb": 40}}, others="q-learning", slots=4000)
    met_another = play(env, always(1), 5000)[0][:, -1]
    assert met_another[:300].mean() > 0.15 and met_another[-1000:].mean() < 0.03


def test_returned_arrays_stay_as_they_were():
    for env, action in ((fallow.make(FOUR), 1), (fallow.make_vec(FOUR, 3), [1, 2, 3])):
        kept = [env.reset(seed=1), env.step(action)]
        saved = pickle.dumps(kept)
        for _ in range(20):
            env.step(action)
        assert data_equivalence(kept, pickle.loads(saved), exact=True)


def test_copies_step_as_gymnasiums_own_vector_of_single_environments(scenario):
    ours = fallow.make_vec(scenario, 3, max_episode_steps=60)
    theirs = SyncVectorEnv([lambda: fallow.make(scenario, max_episode_steps=60)] * 3)
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    ours.action_space.seed(1)
    for seed in (4, None, [9, None, 2]):
        assert data_equivalence(ours.reset(seed=seed), theirs.reset(seed=seed), exact=True)
        for _ in range(70):
            actions = ours.action_space.sample()
            assert data_equivalence(ours.step(actions), theirs.step(actions), exact=True)


@pytest.mark.parametrize("action", [-1, 25, 1.5, 2**40, 10**400, float("nan"), None, "left", [1, 2]], ids=lambda _: "")
def test_a_bad_action_is_refused_and_changes_nothing(action):
    env, twin = fallow.make(FOUR), fallow.make(FOUR)
    env.reset(seed=1)
    twin.reset(seed=1)
    with pytest.raises(ValueError, match=r"action .*(from 0 to 24|Discrete\(25\))"):
        env.step(action)
    assert all(data_equivalence(env.step(1), twin.step(1)) for _ in range(20))


def test_a_power_must_lie_in_its_range():
    env = fallow.make({"channels": 1, "powerRangeMw": [0, 0.1]})
    env.reset(seed=1)
    env.step((1, env.action_space[1].high))
    for action, message in [((1, 0.2), "is 0.2; it must be from 0 to 0.1"), ((1, np.nan), "NaN"), (1, "Tuple")]:
        with pytest.raises(ValueError, match=message):
            env.step(action)
    copies = fallow.make_vec(POWER, 2)
    copies.reset(seed=[1, 1])
    assert list(copies.step(([1, 1], [0, 50]))[1] == 0) == [True, False]


def test_a_bad_action_in_one_copy_steps_none():
    env, twin = fallow.make_vec(SINGLE, 2), fallow.make_vec(SINGLE, 2)
    env.reset(seed=1)
    twin.reset(seed=1)
    with pytest.raises(ValueError, match="user 0 in copy 1 is 16"):
        env.step([1, 16])
    with pytest.raises(ValueError, match="a batch of 2"):
        env.step(1)
    assert data_equivalence(env.step([1, 1]), twin.step([1, 1]))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fallow.make("none.json"), "none.json: no such file"),
        (lambda: fallow.make({"chanels": 3}), 'did you mean "channels"'),
        (lambda: fallow.make({"channels": 3, "activeRate": np.float32(2)}), "activeRate is 2; it must be from 0 to 1"),
        (lambda: fallow.make({"channels": 3, "activeRate": np.nan}), "activeRate.*NaN"),
        (lambda: fallow.make({"channels": {3}}), "no number, text, list or dict"),
        (lambda: fallow.make(example("detection")), "detection no user acts slot by slot"),
        (lambda: fallow.make(FOUR, others="alhoa"), 'did you mean "aloha"'),
        (lambda: fallow.make(FOUR, others="aloha+dqn"), "one for each of the 3 other users"),
        (lambda: fallow.make(FOUR, max_episode_steps=0), "max_episode_steps is 0"),
        (lambda: fallow.make_vec(FOUR, 0), "number of copies is 0"),
        (lambda: fallow.make(FOUR).reset(seed=-1), "seed is -1"),
        (lambda: fallow.make(FOUR).step(0), r"call reset\(\) before"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_paths_follow_the_working_folder(recording, tmp_path, monkeypatch):
    fallow.make(SINGLE)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "é.json").write_text('{"trace": {"file": "trace.csv", "one": "idle"}, "powersMw": [1]}')
    recording["trace"]["file"] = "trace.csv"
    assert fallow.make("é.json").action_space.n == fallow.make(recording).action_space.n == 3
