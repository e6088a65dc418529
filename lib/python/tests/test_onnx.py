"""Exported agents under ONNX Runtime, against what they do in Java."""

import base64
import json
import re

import numpy as np
import onnxruntime
import pytest
from games import ACCESS, FOUR, LIMITED, LINKS, POWER, ROOT, SINGLE, always, example, in_java, java, path

import fallow

SLOTS = 10_000
# Rounding may break a tie the other way.
MOST_TIES = 3

TWO = {"channels": 4, "users": 2, "activeRate": 0.7}
QUEUES = {"channels": 1, "users": 3, "powersMw": [20], "traffic": {"arrivalRate": 0.1}, "reward": {"type": "ack"}}


def as_it_is(method):
    return method


def without_pacing(method):
    return method.set("pacing", "false")


def with_history(method):
    return method.set("seesOutcome", "true").set("history", "2").withHistory(3).withClashPenalty(1)


def shared(method):
    return method.set("sharedNetwork", "true").set("pacing", "false")


def with_layers(method):
    return method.layers(java("fallow.nn.Dense").tanh(9), java("fallow.nn.Lstm")(7), java("fallow.nn.Gru")(5))


def restless(method, band, file):
    """Saved agents with random weights. Trained ones mostly do the same, which would hide a wrong input."""
    method.train(band, 1, 200).save(path(file))
    saved = json.loads(file.read_text())
    for agent in saved["agents"]:
        weights = np.random.default_rng(1).normal(0, 0.5, len(base64.b64decode(agent["weights"])) // 4)
        agent["weights"] = base64.b64encode(weights.astype("<f4").tobytes()).decode()
    file.write_text(json.dumps(saved))
    return java("fallow.learn.TrainedAgents").load(path(file), method)


def exported(agents, folder):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    files = java("fallow.export.Onnx").export(agents, path(folder))
    return [onnxruntime.InferenceSession(str(file), options) for file in files]


@pytest.mark.parametrize(
    ("scenario", "name", "change", "inputs"),
    [
        (SINGLE, "dueling-dqn", as_it_is, set()),
        (LIMITED, "a2c", without_pacing, {"mask"}),
        (example("hetnet-small"), "dqn", with_history, {"memory"}),
        (example("coexistence"), "dqn", as_it_is, {"memory"}),
        (TWO, "ppo+drqn", as_it_is, {"memory"}),
        (TWO, "drqn", with_layers, {"memory"}),
        (TWO, "ppo", with_history, {"memory"}),
        (QUEUES, "dqn", as_it_is, {"memory"}),
        ({**QUEUES, "ownerLimit": 0.5}, "ppo", shared, {"memory", "mask", "user"}),
        (FOUR, "fair-team", as_it_is, {"memory"}),
        (ACCESS, "dqsa", as_it_is, {"memory", "random"}),
        (LINKS, "dqn", as_it_is, set()),
        (POWER, "ddpg", as_it_is, set()),
    ],
    ids=lambda value: value if isinstance(value, str) and "/" not in value else "",
)
def test_it_takes_fallows_actions(scenario, name, change, inputs, tmp_path):
    band = in_java(scenario)
    agents = restless(change(band.kind().method(name)), band, tmp_path / "agents.json")
    session = exported(agents, tmp_path)[-1]
    feed = {tensor.name: np.zeros(tensor.shape, np.float32) for tensor in session.get_inputs()}
    assert feed.keys() == {"observation", *inputs}
    outputs = [tensor.name for tensor in session.get_outputs()]
    assert session.get_modelmeta().custom_metadata_map.keys() == {*feed, *outputs}

    run = java("fallow.experiment.RunContext").of(1)
    loop, user = agents.start(band, run), band.userCount() - 1
    world, draws = loop.environment(), run.random("policy draws", user)
    choices = range(world.spaces(user).actions())
    expected, taken = [], []
    for slot in range(SLOTS):
        if slot == 0 or world.ended():
            loop.startEpisode()
            feed = {tensor: np.zeros_like(value) for tensor, value in feed.items()}
        feed["observation"][0] = memoryview(world.observation(user))
        if "random" in feed:
            feed["random"][0] = draws.nextDouble()
        if "user" in feed:
            feed["user"][0] = user
        if "mask" in feed:
            feed["mask"][0] = [world.allowed(user, action) for action in choices]
        result = dict(zip(outputs, session.run(None, feed), strict=True))
        if "memory" in feed:
            feed["memory"] = result["next_memory"]
        active = world.active(user)
        loop.step()
        if active:
            expected.append(world.lastAction(user))
            taken.append(result["action"].item())
            if "amount" in result:
                assert result["amount"].item() == pytest.approx(loop.agent(user).amount(None), abs=0.01)
    assert np.count_nonzero(np.array(taken) != expected) <= MOST_TIES
    assert np.bincount(expected).max() < len(expected) - 100, "an agent that always does the same shows nothing"


def test_the_manuals_loop_earns_what_the_agent_does_in_fallow(tmp_path, monkeypatch, capsys):
    band = in_java(SINGLE)
    agents = band.kind().method("drqn").train(band, 1, 2000)
    agents.save(path(tmp_path / "agents.json"))
    exported(java("fallow.learn.TrainedAgents").load(path(tmp_path / "agents.json")), tmp_path / "radio")

    class Radio:
        env = fallow.make(SINGLE)
        seen, rewards = env.reset(seed=1)[0], []

        def on(self):
            return len(self.rewards) < 500

        def observe(self):
            return self.seen

        def send(self, action):
            self.seen, reward, *_ = self.env.step(action)
            self.rewards.append(reward)

    (loop,) = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/export.md").read_text(), flags=re.M | re.S)
    monkeypatch.chdir(tmp_path)
    exec(loop, {"radio": Radio()})
    rows = fallow.evaluate(SINGLE, always(0), 1, ["agents.json"], slots=0, eval_slots=500)
    assert np.mean(Radio.rewards) == pytest.approx(rows.reward[1])
    assert "for each of 15 channels, 1 if it was sensed busy" in capsys.readouterr().out
