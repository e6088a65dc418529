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


def interrupted(kernel, code):
    """What the cell showed, from its start to its end, when interrupted at its third display."""
    manager, client = kernel
    request = client.execute(code, stop_on_error=False)
    outputs = []
    while True:
        message = client.get_iopub_msg(timeout=120)
        if message["msg_type"].endswith("display_data"):
            outputs.append(message["content"]["data"])
            if len(outputs) == 3:
                manager.interrupt_kernel()
        elif message["content"].get("execution_state") == "idle" and message["parent_header"]["msg_id"] == request:
            return outputs


def test_interrupt_takes_away_the_bar_of_work_that_is_slow_to_stop(kernel):
    code = """try (var bar = Host.current().progress("work")) {
        try { while (true) bar.report(0.5); } finally { Thread.interrupted(); Thread.sleep(5000); }
    }"""
    assert interrupted(kernel, code)[-1] == {}


def test_interrupt_stops_the_work(kernel):
    _, client = kernel
    outputs = interrupted(kernel, "Experiment.on(Band.markov(8).users(4)).slots(500_000_000).run(dqn())")
    assert "<progress" in outputs[0]["text/html"] and " left" in outputs[2]["text/html"]
    assert outputs[-1] == {}

    texts = []
    client.execute_interactive(
        "Thread.sleep(500); Thread.getAllStackTraces().keySet().stream()"
        '.filter(thread -> thread.getName().equals("fallow-worker")).count()',
        output_hook=lambda message: texts.append(message["content"].get("data", {}).get("text/plain")),
        timeout=60,
    )
    assert "0" in texts


def test_a_slip_gets_an_error_that_says_what_to_write(kernel):
    _, client = kernel

    def error(code):
        lines = []
        client.execute_interactive(
            code, output_hook=lambda message: lines.extend(message["content"].get("traceback", [])), timeout=120
        )
        return lines

    assert error("Band.markov(8).activeRate(30)") == ["BadInputException: activeRate is 30; it must be from 0 to 1"]
    clash = error("Experiment.on(Contention.of(4, 2)).run(aloha())")
    assert clash[-1].startswith("The methods for a Contention are Access.aloha(), Access.dqsa()")
    assert "not applicable" not in "".join(clash)
    assert error("Experiment.on(Detection.of(100, 0)).run(energy())")[-1] == "Fallow has Detectors.energy()."
    assert error("Experiment.on(Band.markov(8)).run(DRQN)")[-1] == "Fallow has drqn()."
    assert "Fallow has" not in "".join(error("nothing()"))
    assert "\tat " in "".join(error("List.of().get(0)"))
