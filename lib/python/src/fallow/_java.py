"""Starts Java, and carries scenarios, options and refusals across."""

import faulthandler
import json
import os
import re
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import jpype
import numpy as np

Scenario = str | os.PathLike[str] | Mapping[str, Any]
# A name, or a file of trained agents.
Method = str | os.PathLike[str]
Methods = Method | Sequence[Method]
JavaObject: TypeAlias = Any

PACKAGE = Path(__file__).parent
OLDEST_JAVA = 17
USUAL_STACK_BYTES = 8 * 2**20
LARGEST_STACK_BYTES = 256 * 2**20
INSTALL_JAVA = "Install one, as with `conda install -c conda-forge openjdk=25`, or set JAVA_HOME to its folder."

_starting = threading.Lock()
_started_in_process: int | None = None
_loader: JavaObject = None


def bridge(name: str) -> JavaObject:
    """A class of the Java package fallow.python."""
    global _loader, _started_in_process
    with _starting:
        if _started_in_process is None:
            _loader = _start()
            _started_in_process = os.getpid()
    require_same_process()
    return jpype.JClass(f"fallow.python.{name}", loader=_loader)


def running() -> bool:
    return _started_in_process == os.getpid() and bool(jpype.isJVMStarted())


def require_same_process() -> None:
    """A forked process lacks Java's threads, and would hang at its first garbage collection."""
    if _started_in_process != os.getpid():
        raise RuntimeError('Java does not survive a fork. Start worker processes by "spawn" or "forkserver".')


def game(scenario: Scenario) -> JavaObject:
    """Paths are made absolute here, since Java does not follow os.chdir."""
    if isinstance(scenario, Mapping) and scenario.keys() == {"json", "folder"}:
        return bridge("Game").parse(scenario["json"], scenario["folder"])
    if isinstance(scenario, Mapping):
        return bridge("Game").parse(to_json(dict(scenario)), os.getcwd())
    return bridge("Game").load(os.path.abspath(scenario))


def snapshot(game: JavaObject) -> Scenario:
    """The game's scenario, which no later edit of its dict or file changes, and no os.chdir."""
    return {"json": str(game.json), "folder": str(game.folder)}


def methods(given: Methods, separator: str) -> list[str]:
    """A list, or names with a separator between them. Java tells a file from a name by its absolute path."""
    if isinstance(given, str) and not _is_file(given):
        given = given.split(separator)
    listed = [given] if isinstance(given, str | os.PathLike) else given
    return [os.path.abspath(method) if _is_file(method) else str(method) for method in listed]


def options(**given: object) -> str:
    return to_json({name: value for name, value in given.items() if value is not None})


def to_json(value: object) -> str:
    """JSON has no NaN or infinity. As text they reach Fallow, whose refusal names the key."""
    return json.dumps(json.loads(json.dumps(value, default=_plain), parse_constant=str))


@contextmanager
def refusals() -> Iterator[None]:
    try:
        yield
    except jpype.JException as fault:
        raise translated(fault) from None


def translated(fault: JavaObject) -> BaseException:
    """Fallow's refusal of bad input is a ValueError. Any other fault keeps its Java stack trace, as text."""
    if isinstance(fault, jpype.JClass("java.util.concurrent.ExecutionException")):
        fault = fault.getCause()
    if isinstance(fault, jpype.JClass("fallow.input.BadInputException", loader=_loader)):
        return ValueError(str(fault.getMessage()))
    return RuntimeError(str(fault.stacktrace()))


def _is_file(method: Method) -> bool:
    return isinstance(method, os.PathLike) or str(method).lower().endswith(".json")


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise ValueError(f"{value!r} is no number, text, list or dict")


def _start() -> JavaObject:
    """Gives the class loader of Fallow's library."""
    library = Path(os.environ.get("FALLOW_LIBRARY", PACKAGE / "library"))
    if not (library / "jars/fallow-core.jar").exists():
        raise RuntimeError(f"{library} lacks Fallow's library. Use ./fallow python, or pip install without -e.")
    flags = [line for line in (PACKAGE / "jvm.options").read_text().splitlines() if line.startswith("-")]
    # Java needs its own handler of SIGSEGV. Were faulthandler turned off later, as pytest does, it would remove that.
    faulthandler.disable()
    # -Xrs and interrupt leave Ctrl-C and all other signals to Python.
    jpype.startJVM(*flags, "-Xrs", f"-Xss{_stack_bytes()}", jvmpath=_find_java(), classpath=[], interrupt=True)
    if threading.current_thread() is not threading.main_thread():
        # At exit Java would wait for the thread that started it. JPype attaches it again, as a daemon.
        jpype.JClass("java.lang.Thread").detach()
    # On JPype's class path, a jar in a folder with accents loses its location, which the store needs.
    jars = sorted(library.glob("jars/*.jar"))
    return jpype.JClass("java.net.URLClassLoader")([jpype.JClass("java.net.URL")(jar.as_uri()) for jar in jars])


def _stack_bytes() -> int:
    """Java cuts the main thread's stack to the size of its own threads', which other native code may then overrun."""
    if sys.platform == "win32":
        return USUAL_STACK_BYTES
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_STACK)
    return LARGEST_STACK_BYTES if limit == resource.RLIM_INFINITY else min(limit, LARGEST_STACK_BYTES)


def _find_java() -> str:
    """The one in this conda environment, which need not be activated, or else that of JAVA_HOME or the system."""
    try:
        found = next(Path(sys.prefix).glob("lib/jvm/lib/server/libjvm.*"), None) or Path(jpype.getDefaultJVMPath())
    except (jpype.JVMNotFoundException, jpype.JVMNotSupportedException):
        raise RuntimeError(f"Fallow needs Java {OLDEST_JAVA} or later, and found none. {INSTALL_JAVA}") from None
    # An older Java would end the whole process over flags that it does not know.
    for release in (folder / "release" for folder in found.parents[:5]):
        version = re.search(r'JAVA_VERSION="((\d+).*)"', release.read_text()) if release.is_file() else None
        if version and int(version[2]) < OLDEST_JAVA:
            raise RuntimeError(f"Fallow needs Java {OLDEST_JAVA} or later, and {found} is {version[1]}. {INSTALL_JAVA}")
    return str(found)
