"""Puts the Java library into the package, after building it as ./fallow does."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).resolve().parents[2]
PRINT_BUILD = 'root=$0; . "$root/scripts/setup.sh"; need_java; need_build core; printf %s "$build"'


class BuildWithLibrary(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        build = Path(subprocess.check_output(["bash", "-euo", "pipefail", "-c", PRINT_BUILD, ROOT], text=True))
        library = Path(self.build_lib, "fallow", "library")
        # All jars, also those that Python never loads: with fewer, a store would take this for another build.
        shutil.copytree(build / "jars", library / "jars")


# Outside the checkout, so that no jar of an earlier build gets into a later wheel.
with tempfile.TemporaryDirectory() as scratch:
    setup(
        cmdclass={"build_py": BuildWithLibrary},
        options={"build": {"build_base": scratch}, "egg_info": {"egg_base": scratch}},
    )
