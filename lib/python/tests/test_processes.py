"""Workers, Ctrl-C and the wheel."""

import os
import re
import signal
import subprocess
import sys
import threading
import time
import zipfile
from functools import partial

import pytest
from games import FOUR, ROOT, SINGLE, always
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AsyncVectorEnv

import fallow


def test_a_spawned_worker_steps_alike_and_ends():
    workers, here = AsyncVectorEnv([partial(fallow.make, FOUR)], context="spawn"), fallow.make_vec(FOUR, 1)
    assert data_equivalence(workers.reset(seed=3), here.reset(seed=3))
    assert data_equivalence(workers.step([2]), here.step([2]))
    with pytest.raises(ValueError, match="from 0 to 24"), pytest.warns(UserWarning):
        workers.step([99])
    workers.close()
    assert not workers.processes[0].is_alive()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_worker_is_refused_and_does_not_hang():
    fallow.make(FOUR)
    if (child := os.fork()) == 0:
        try:
            fallow.make(FOUR)
        except RuntimeError as refusal:
            os._exit(0 if "spawn" in str(refusal) else 1)
        finally:
            os._exit(1)
    assert os.waitpid(child, 0)[1] == 0


def test_a_first_call_on_a_worker_thread_lets_python_end_and_leaves_the_main_thread_its_stack():
    """As under Optuna. The nested maps recurse in C through about 2 MB of stack; h5py's lzf filter takes over 1."""
    script = f"""
import functools, threading, fallow
worker = threading.Thread(target=fallow.make, args=[{SINGLE!r}])
worker.start()
worker.join()
fallow.make({SINGLE!r}).reset()
next(functools.reduce(lambda inner, _: map(abs, inner), range(20_000), iter([1])))
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=120).returncode == 0


def test_java_outlives_the_fault_handler_that_pytest_turns_on_and_off():
    """Java finds a null by catching SIGSEGV."""
    script = f"""
import contextlib, faulthandler, fallow, jpype
faulthandler.enable()
fallow.make({SINGLE!r})
faulthandler.disable()
with contextlib.suppress(jpype.JClass("java.lang.NullPointerException")):
    jpype.JClass("java.lang.StringBuilder")(jpype.JObject(None, jpype.JString))
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=120).returncode == 0


def stepping():
    env = fallow.make_vec(SINGLE, 2)
    env.reset()
    while True:
        env.step([0, 0])


@pytest.mark.parametrize(
    "work",
    [
        stepping,
        lambda: fallow.evaluate(SINGLE, always(1), slots=0, eval_slots=10**9),
        lambda: fallow.evaluate(SINGLE, always(1), slots=10**9),
        lambda: fallow.evaluate(FOUR, always(1), seeds=1000, slots=10, eval_slots=10**9, others="dqn"),
        lambda: fallow.evaluate(FOUR, always(1), seeds=1, eval_slots=1, baselines=["drqn"]),
    ],
    ids=["steps", "policy", "rest", "others", "baselines"],
)
def test_ctrl_c_stops_all_work(work):
    fallow.make(SINGLE)
    threading.Timer(0.4, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        work()
    java_threads = fallow._java.jpype.JClass("java.lang.Thread").getAllStackTraces
    deadline = time.monotonic() + 30
    while any(str(thread.getName()).startswith("fallow") for thread in java_threads().keySet()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    assert len(fallow.evaluate(SINGLE, always(1), seeds=1, slots=0, eval_slots=10)) == 2


def test_the_wheel_runs_the_manual_outside_the_checkout(tmp_path):
    """All but the example that needs PyTorch, which ./fallow bench python --peers runs."""
    pip = [sys.executable, "-m", "pip", "--quiet"]
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
    subprocess.run([*pip, "wheel", *offline, "--wheel-dir", tmp_path, ROOT / "lib/python"], check=True)
    (wheel,) = tmp_path.glob("fallow-*.whl")
    assert f"<version>{wheel.name.split('-')[1]}</version>" in (ROOT / "pom.xml").read_text()
    assert wheel.stat().st_size < 50e6
    with zipfile.ZipFile(wheel) as contents:
        assert not [name for name in contents.namelist() if re.search("linux|macosx|nd4j", name)]
    site = tmp_path / "mes études"
    subprocess.run([*pip, "install", *offline, "--target", site, wheel], check=True)

    example, *blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/python.md").read_text(), flags=re.M | re.S)
    assert example == (ROOT / "lib/python/example.py").read_text() and example.count("\n") < 15
    (tmp_path / "data").symlink_to(ROOT / "data")

    def run(script, java_home):
        env = {"PYTHONPATH": str(site), "JAVA_HOME": str(java_home)}
        return subprocess.run([sys.executable, "-c", script], env=env, cwd=tmp_path, capture_output=True, text=True)

    done = run("import fallow\n" + "".join(blocks) + "print(fallow.__file__)", os.environ["JAVA_HOME"])
    assert done.returncode == 0 and str(site) in done.stdout and "Error" not in done.stderr, done.stderr

    (tmp_path / "old/lib/server").mkdir(parents=True)
    for name in ("libjvm.so", "libjli.dylib"):
        (tmp_path / "old/lib/server" / name).touch()
    (tmp_path / "old/release").write_text('JAVA_VERSION="11.0.2"\n')
    assert "is 11.0.2. Install one" in run("import fallow; fallow.make({})", tmp_path / "old").stderr
