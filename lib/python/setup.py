"""Puts the Java modules core and networks into the package, after building them as ./fallow does."""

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
        jars = Path(self.build_lib, "fallow", "library", "jars")
        jars.mkdir(parents=True)
        for name in ("fallow-core.jar", "fallow-networks.jar", *(build / "networks-libraries.txt").read_text().split()):
            # ICU's 14 MB serve Tablesaw's file readers, which these modules do not call.
            if not name.startswith("icu4j"):
                shutil.copy(build / "jars" / name, jars)


# Outside the checkout, so that no jar of an earlier build gets into a later wheel.
with tempfile.TemporaryDirectory() as scratch:
    setup(
        cmdclass={"build_py": BuildWithLibrary},
        options={"build": {"build_base": scratch}, "egg_info": {"egg_base": scratch}},
    )
