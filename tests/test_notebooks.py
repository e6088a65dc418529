"""Each notebook runs with other inputs in its first cell, and each cell gives the same when run again.

A few notebooks stand for all, since each costs two short runs. FALLOW_ALL_NOTEBOOKS=1 tests the rest too.
"""

import os
import random
import re

import nbformat
import pytest
from conftest import ROOT

ALWAYS = {"01-step-by-step", "04-recurrent-learner"}
SHOW_TIMES = {"08-complexity", "11-own-agent", "31-cooperative-sensing", "41-attention-lstm"}

SMALL = "Band.markov(3).users(2).activeRate(0.6).powersMw(0.5, 5).carrierGhz(2.4)"
# Fading leaves this band without an exact optimum.
FADED = SMALL + ".rayleighFading().sensingErrors(0.1, 0.05)"
QUEUES = "Band.markov(3).users(2).ownChannelSensing().reward(Reward.ack()).traffic(0.3, 20)"
RECORDED = 'Band.replay(Path.of("trace.csv"), Occupancy.One.BUSY, 0.7).users(2)'

OTHER_INPUTS = [
    *(("01-quick-start", {"band": band}) for band in (QUEUES, RECORDED)),
    ("01-step-by-step", {"band": RECORDED, "seed": "7"}),
    *(("02-layout", {"band": band, "seed": "7"}) for band in (QUEUES, RECORDED)),
    *(("03-single-user", {"band": band, "seed": "7"}) for band in (FADED, RECORDED)),
    *(("04-multiple-users", {"band": band, "seed": "7"}) for band in (SMALL + ".ownerLimit(0.1)", QUEUES)),
    ("04-recurrent-learner", {"band": FADED + ".users(3)", "seed": "7"}),
    ("05-collision-penalty", {"band": FADED, "penalties": "List.of(3, 50)"}),
    ("06-success-bonus", {"band": FADED, "bonuses": "List.of(3, 50)"}),
    ("07-active-rate", {"band": RECORDED, "activeRates": "List.of(0.2, 0.9)"}),
    ("08-complexity", {"band": FADED, "channelCounts": "List.of(2, 4, 8)", "levelCounts": "List.of(1, 2, 3)"}),
    ("09-overview", {}),
    ("10-what-if", {"band": FADED}),
    ("11-own-agent", {"band": FADED}),
    ("12-beyond-the-paper", {"crowded": FADED + ".users(4)", "roomy": RECORDED}),
    ("13-which-learner", {"band": QUEUES, "seeds": "3", "lengths": "List.of(500, 3000)"}),
    (
        "14-owners",
        {
            "crowd": SMALL,
            "single": FADED + ".users(1)",
            "limits": "{0.02, 0.2}",
            "mildLimit": "0.2",
            "tightLimit": "0.02",
        },
    ),
    (
        "15-from-an-idea-to-a-paper",
        {
            "bands": f'Map.of("Small", {SMALL}, "Faded", {FADED})',
            "inTheFigure": '"Faded"',
            "seeds": "3, trials = 4, slots = 3200",
        },
    ),
    ("16-own-system", {"world": "new ReactingOwner(true, 0.5, 3)"}),
    ("20-own-recording", {"file": 'Path.of("levels.csv")', "units": '"MHz, dBm"', "trainShare": "0.5"}),
    (
        "30-detectors",
        {
            "sensor": "Detection.of(200, -8).falseAlarm(0.01).trials(4000)",
            "array": "sensor.antennas(2).correlation(0.5)",
            "band": FADED,
            "ownRecording": 'Optional.of(IqRecording.open(Path.of("noise.cu8")))',
            "quietSamples": "200_000",
        },
    ),
    ("31-cooperative-sensing", {"network": "SensorNetwork.line(300, 900).testReports(5000)", "squareMetres": "1500"}),
    ("40-constrained-clustering", {"link": "Transmission.mimo(1, 2).symbols(64).noise(Noise.mixture())"}),
    ("41-attention-lstm", {"link": "Transmission.singleAntenna().symbols(60).noise(Noise.mixture())"}),
    ("42-own-capture", {"file": 'Path.of("noise.cu8")'}),
    ("43-own-dataset", {"file": 'SyntheticSignals.labelledSet(Path.of("few.npz"), 10, 4)'}),
    (
        "50-random-access",
        {
            "net": "Contention.of(5, 2).episodeSlots(20)",
            "userCounts": "List.of(2, 5)",
            "channelCounts": "List.of(2, 4)",
        },
    ),
    (
        "51-hetnet",
        {
            "net": 'Scenarios.load(Path.of("../data/scenarios/hetnet-small.json"), Hetnet.class)',
            "userCounts": "List.of(3, 9)",
        },
    ),
    ("52-power-control", {"net": "PowerControl.of(3, 5)", "topSpeedsMps": "List.of(1.0, 30.0)"}),
    (
        "60-switching-channels",
        {
            "band": "Band.markov(5).users(2).primary(PrimaryModel.hopping(2, 2, 0.5)).ownChannelSensing()",
            "moveProbabilities": "List.of(0.3, 1.0)",
        },
    ),
    ("61-restless-channels", {"band": "Band.markov(4).ownChannelSensing().sensingErrors(0.1, 0)"}),
    ("62-bandits", {"idleShares": "List.of(0.35, 0.5, 0.95)", "userCounts": "List.of(2, 3)"}),
    (
        "63-beside-tdma-and-aloha",
        {
            "net": "Contention.of(2, 1).neighbours(Neighbour.aloha(0.1), Neighbour.aloha(0.1))",
            "sendProbabilities": "{0.5, 0.1}",
        },
    ),
    ("64-queues", {"mu": "0.35", "crowd": SMALL, "loads": "{0.3, 0.9}", "tableLoad": "0.9"}),
]


@pytest.fixture(scope="module", autouse=True)
def recordings(warm_kernel):
    folder = warm_kernel.folder
    draws = random.Random(1)
    slots = (",".join(str(int(draws.random() < busy)) for busy in (0.2, 0.5, 0.7)) for _ in range(3000))
    (folder / "trace.csv").write_text("\n".join(slots))
    sweeps = (
        ",".join(f"{draws.gauss(-95, 1) + 20 * (draws.random() < busy):.1f}" for busy in (0.2, 0.5, 0.1, 0.3))
        for _ in range(2000)
    )
    (folder / "levels.csv").write_text("\n".join(["433.1,433.2,433.3,433.4", *sweeps]))
    (folder / "noise.cu8").write_bytes(bytes(round(draws.gauss(127.5, 10)) for _ in range(600_000)))


def with_inputs(cell, inputs):
    for name, value in inputs.items():
        cell, count = re.subn(rf"^(\w[^=\n]* {name} = ).*?;", rf"\g<1>{value};", cell, flags=re.M | re.S)
        assert count == 1, f"the first cell does not declare {name}"
    return cell


def shown(kernel, cell):
    """A cell's tables, figures and text, without the notes on what came from the store."""
    outputs = kernel.outputs(cell)
    assert not [output["traceback"] for output in outputs if "traceback" in output], cell
    text = "".join(output.get("text", "") for output in outputs)
    return [output["data"] for output in outputs if "data" in output], re.sub(r".* came from the store.\n", "", text)


@pytest.mark.parametrize(
    ("name", "inputs"),
    [case for case in OTHER_INPUTS if case[0] in ALWAYS or os.environ.get("FALLOW_ALL_NOTEBOOKS")],
)
def test_a_notebook_takes_other_inputs_and_any_cell_can_run_again(quick_kernel, name, inputs):
    notebook = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", as_version=4)
    first, *rest = (cell.source for cell in notebook.cells if cell.cell_type == "code")
    cells = [with_inputs(first, inputs), *rest]
    before = [shown(quick_kernel, cell) for cell in cells]
    # Backwards, so that each cell meets whatever it and all later ones have left behind.
    for cell, was in reversed(list(zip(cells, before, strict=True))):
        again = shown(quick_kernel, cell)
        assert name in SHOW_TIMES or again == was, cell
