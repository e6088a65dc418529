"""A running kernel, as another Jupyter has it after install-kernel."""

from contextlib import ExitStack, contextmanager

import pytest
from conftest import ROOT, fallow
from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpecManager

SECONDS = 120


class Kernel:
    def __init__(self, manager, client, folder):
        self.manager, self.client, self.folder = manager, client, folder

    def outputs(self, code, **options):
        messages = []
        self.client.execute_interactive(code, output_hook=messages.append, timeout=SECONDS, **options)
        return [message["content"] for message in messages]

    def run(self, *cells):
        """The last cell's value, as text. No cell may fail."""
        for code in cells:
            outputs = self.outputs(code)
            assert not any("traceback" in output for output in outputs), outputs
        return "".join(output.get("data", {}).get("text/plain", "") for output in outputs)

    def error(self, code):
        (traceback,) = (output["traceback"] for output in self.outputs(code) if "traceback" in output)
        return "\n".join(traceback)

    def describe(self, code):
        """Shift+Tab where the bar is."""
        reply = self.client.inspect(code.replace("|", ""), code.index("|"), reply=True, timeout=SECONDS)["content"]
        assert reply["found"] and list(reply["data"]) == ["text/plain"], reply
        return reply["data"]["text/plain"]

    def interrupted(self, code, displays=1):
        """All that the cell put out, when interrupted after so many displays."""
        request = self.client.execute(code)
        outputs = []
        while True:
            message = self.client.get_iopub_msg(timeout=SECONDS)
            if message["parent_header"].get("msg_id") != request:
                continue
            if message["content"].get("execution_state") == "idle":
                return outputs
            if message["msg_type"] in ("display_data", "update_display_data", "error"):
                outputs.append(message["content"])
                if len(outputs) == displays:
                    self.manager.interrupt_kernel()


@contextmanager
def started_kernel(folder, root=ROOT):
    assert fallow("install-kernel", "--prefix", folder, root=root).returncode == 0
    specs = KernelSpecManager(kernel_dirs=[str(folder / "share/jupyter/kernels")])
    manager = KernelManager(kernel_name="fallow", kernel_spec_manager=specs)
    manager.start_kernel(cwd=folder)
    client = manager.client()
    client.start_channels()
    try:
        client.wait_for_ready(timeout=SECONDS)
        yield Kernel(manager, client, folder)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@pytest.fixture(scope="session")
def warm_kernel(tmp_path_factory):
    home = tmp_path_factory.mktemp("own inputs")
    folder = home / "notebooks"
    folder.mkdir()
    # Notebooks name the data from their own folder, and commands from the project's.
    for place in home, folder:
        (place / "data").symlink_to(ROOT / "data")
    with pytest.MonkeyPatch.context() as patch, ExitStack() as running:
        patch.setenv("FALLOW_RENDER", "quick")
        kernel = running.enter_context(started_kernel(folder))
        patch.undo()
        yield kernel


@pytest.fixture
def quick_kernel(warm_kernel):
    """As under render --quick, with nothing declared. Tests share its JVM, since a new one is slow for a long time."""
    warm_kernel.run("%reset")
    return warm_kernel
