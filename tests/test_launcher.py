"""The launcher's set-up, in a small checkout with stand-ins for conda, Maven and Java."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from conftest import ROOT

NOBODY = 65534
UTILITIES = "bash cat chmod cksum cp cut dirname find ln mkdir mktemp mv ps readlink rm sed sleep tee touch tr xargs"
STAND_INS = {
    "micromamba": 'kernel=$5/share/jupyter/kernels/java; mkdir -p "$kernel" && touch "$kernel/ijava-1.jar"',
    "mvn": "for m in core networks signals dl4j workbench; do mkdir -p lib/$m/target; cd lib/$m/target;"
    'touch fallow-$m.jar other.jar; printf %s "$PWD/other.jar" > libraries.txt; cd "$OLDPWD"; done',
    **dict.fromkeys(["javac", "mypy", "python", "ruff", "shellcheck"], "true"),
    "jar": 'touch "$3"',
    "java": "echo 'WARNING: Using incubator modules: jdk.incubator.vector' >&2; printf '%s\\n' \"$@\"",
}


class Checkout:
    """A stand-in logs its name, waits while a file NAME.wait exists, and fails if NAME.fail does."""

    def __init__(self, home):
        self.home = home
        self.root = home / "mes études" / "fallow"
        (self.root / "lib/core/src/main/java/fallow/plot").mkdir(parents=True)
        for folder in (self.root / ".mvn", self.root / "lib/python", self.root / "data", home / "bin"):
            folder.mkdir()
        for name in ("scripts", "jupyter"):
            shutil.copytree(ROOT / name, self.root / name)
        (self.root / "lib/core/pom.xml").touch()
        for name in ("fallow", "environment.yml", "jvm.options", "pom.xml", "LICENSE", "lib/python/environment.yml"):
            shutil.copy(ROOT / name, self.root / name)
        for name in UTILITIES.split():
            (home / "bin" / name).symlink_to(shutil.which(name, path=os.defpath))
        for name, work in STAND_INS.items():
            (home / "bin" / name).write_text(
                f'#!/usr/bin/env bash\n{work}\necho {name} >> "$HOME/calls"\n'
                f"while [[ -e $HOME/{name}.wait ]]; do sleep 0.05; done\n[[ ! -e $HOME/{name}.fail ]]\n"
            )
            (home / "bin" / name).chmod(0o755)
        (home / "calls").touch()
        (home / "calls").chmod(0o666)

    def start(self, *arguments, **options):
        return subprocess.Popen(
            [self.root / "fallow", *arguments],
            env={"PATH": str(self.home / "bin"), "HOME": str(self.home), "FALLOW_PYTHON": "python"},
            cwd="/",
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            **options,
        )

    def run(self, *arguments, **options):
        process = self.start(*arguments, **options)
        out, err = process.communicate(timeout=60)
        return process.returncode, out, err

    def calls(self, name):
        return (self.home / "calls").read_text().split().count(name)

    def start_and_hold(self, name):
        before = self.calls(name)
        (self.home / f"{name}.wait").touch()
        process = self.start("run")
        while self.calls(name) == before:
            assert process.poll() is None
            time.sleep(0.02)
        return process

    def edit(self):
        time.sleep(0.02)
        (self.root / "lib/core/src/main/java/Edited.java").touch()
        time.sleep(0.02)


@pytest.fixture
def checkout():
    with tempfile.TemporaryDirectory() as home:
        Path(home).chmod(0o777)
        yield Checkout(Path(home))


def test_sets_up_once_and_builds_again_after_an_edit(checkout):
    assert checkout.run("run")[0] == 0
    status, out, err = checkout.run("run", "a b.json")
    assert (status, err) == (0, "") and "jit.options" in out
    assert out.splitlines()[-3:] == ["fallow.cli.Main", "run", "a b.json"]
    assert (checkout.calls("micromamba"), checkout.calls("mvn")) == (1, 1)
    checkout.edit()
    checkout.run("run")
    assert (checkout.calls("micromamba"), checkout.calls("mvn")) == (1, 2)


@pytest.mark.parametrize("tool", ["micromamba", "mvn"])
def test_a_killed_step_is_done_again(checkout, tool):
    process = checkout.start_and_hold(tool)
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()
    (checkout.home / f"{tool}.wait").unlink()
    assert checkout.run("run")[0] == 0
    assert checkout.calls(tool) == 2


@pytest.mark.parametrize("tool", ["micromamba", "mvn"])
def test_a_failed_step_is_reported_and_done_again(checkout, tool):
    (checkout.home / f"{tool}.fail").touch()
    status, out, err = checkout.run("run")
    assert (status, out) == (1, "") and ("could not create" in err or "the build failed" in err)
    (checkout.home / f"{tool}.fail").unlink()
    assert checkout.run("run")[0] == 0
    assert checkout.calls(tool) == 2


def test_two_launchers_at_once_share_one_set_up(checkout):
    first = checkout.start_and_hold("micromamba")
    second = checkout.start("run")
    assert "waiting" in second.stderr.readline()
    (checkout.home / "micromamba.wait").unlink()
    assert first.communicate(timeout=60)[0] == second.communicate(timeout=60)[0] != ""
    assert (checkout.calls("micromamba"), checkout.calls("mvn")) == (1, 1)


def test_a_build_stays_while_it_is_in_use(checkout):
    builds = checkout.root / ".fallow/builds"
    checkout.run("run")
    [used] = builds.iterdir()
    with subprocess.Popen(["bash", "-c", "read; :", used], stdin=subprocess.PIPE):
        for _ in range(3):
            checkout.edit()
            checkout.run("run")
        assert (used / "jars/fallow-core.jar").exists()
    checkout.edit()
    checkout.run("run")
    assert not used.exists()


def test_without_conda_java_commands_work_and_jupyter_says_what_to_install(checkout):
    (checkout.home / "bin/micromamba").unlink()
    status, out, _ = checkout.run("run")
    assert status == 0 and "jit.options" not in out
    for command in ("lab", "render"):
        status, _, err = checkout.run(command)
        assert (status, len(err.splitlines())) == (1, 2) and "Install micromamba" in err


def test_without_conda_test_runs_the_java_tests_alone(checkout):
    (checkout.home / "bin/micromamba").unlink()
    status, _, err = checkout.run("test")
    assert (status, checkout.calls("mvn")) == (0, 1) and "The rest needs micromamba" in err


def test_every_stage_is_timed_and_one_that_fails_fails_the_whole(checkout):
    def verdicts():
        status, _, err = checkout.run("test")
        return status, dict(re.findall(r"^fallow: (\w+) +(passed|FAILED) in \d+ s", err, flags=re.M))

    passed = dict.fromkeys(["build", "scripts", "java", "jupyter", "launcher", "python", "notebooks"], "passed")
    assert verdicts() == (0, passed)
    (checkout.home / "mvn.fail").touch()
    assert verdicts() == (1, {**passed, "java": "FAILED"})
    (checkout.home / "shellcheck.fail").touch()
    assert verdicts() == (1, {**passed, "java": "FAILED", "scripts": "FAILED"})
    checkout.edit()
    assert verdicts() == (1, {"build": "FAILED"})


def test_another_user_can_start_a_kernel_in_a_checkout_that_its_owner_set_up(checkout):
    assert checkout.run("run")[0] == 0
    subprocess.run(["chmod", "-R", "a+rX,a-w", checkout.root], check=True)
    status, out, err = checkout.run("kernel", user=NOBODY if os.geteuid() == 0 else None)
    assert status == 0, err
    assert "FallowKernel" in out
    assert checkout.calls("javac") == 1


def test_a_read_only_checkout_is_set_up_in_the_cache(checkout):
    subprocess.run(["chmod", "-R", "a+rX,a-w", checkout.root], check=True)
    status, out, err = checkout.run("run", user=NOBODY if os.geteuid() == 0 else None)
    assert status == 0, err
    assert f"{checkout.home}/.cache/fallow/" in out
