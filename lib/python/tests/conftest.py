"""Run these with ./fallow python -m pytest lib/python/tests."""

import signal

import pytest
from games import LIMITED, LINKS, example

# A job that a shell runs in the background ignores Ctrl-C, and so would the tests that send it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def recording(tmp_path):
    """Channel 0 is idle in the 70 slots for training and busy in the 30 held out. Channel 1 is the reverse."""
    file = tmp_path / "trace.csv"
    file.write_text("1,0\n" * 70 + "0,1\n" * 30)
    return {"trace": {"file": file, "one": "idle", "trainShare": 0.7}, "users": 1, "activeRate": 1, "powersMw": [20]}


@pytest.fixture(
    params="four-users random-access hetnet recording water-filling queue bandits coexistence limited links".split()
)
def scenario(request, recording):
    return {"recording": recording, "limited": LIMITED, "links": LINKS}.get(request.param) or example(request.param)
