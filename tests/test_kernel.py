import pytest
from conftest import fallow
from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpecManager


@pytest.fixture
def kernel(tmp_path):
    """The kernel as install-kernel gives it to another Jupyter."""
    assert fallow("install-kernel", "--prefix", tmp_path).returncode == 0
    specs = KernelSpecManager(kernel_dirs=[str(tmp_path / "share/jupyter/kernels")])
    manager = KernelManager(kernel_name="fallow", kernel_spec_manager=specs)
    manager.start_kernel(cwd=tmp_path)
    client = manager.client()
    client.start_channels()
    client.wait_for_ready(timeout=120)
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_finished_work_takes_the_bar_away(kernel):
    _, client = kernel
    messages = []
    client.execute_interactive(
        'try (var bar = Host.current().progress("work")) { Thread.sleep(700); bar.report(0.5); }',
        output_hook=messages.append,
        timeout=120,
    )
    outputs = [message["content"]["data"] for message in messages if message["msg_type"].endswith("display_data")]
    assert "<progress" in outputs[0]["text/html"]
    assert outputs[-1] == {}


def test_interrupt_stops_the_work(kernel):
    manager, client = kernel
    request = client.execute("Experiment.on(Band.markov(8).users(4)).slots(500_000_000).run(dqn())")
    outputs = []
    while True:
        message = client.get_iopub_msg(timeout=120)
        if message["msg_type"].endswith("display_data"):
            outputs.append(message["content"]["data"])
            if len(outputs) == 3:
                manager.interrupt_kernel()
        elif message["content"].get("execution_state") == "idle" and message["parent_header"]["msg_id"] == request:
            break
    assert "<progress" in outputs[0]["text/html"] and " left" in outputs[2]["text/html"]

    texts = []
    client.execute_interactive(
        "Thread.sleep(500); Thread.getAllStackTraces().keySet().stream()"
        '.filter(thread -> thread.getName().equals("fallow-worker")).count()',
        output_hook=lambda message: texts.append(message["content"].get("data", {}).get("text/plain")),
        timeout=60,
    )
    assert "0" in texts
