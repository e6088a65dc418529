"""Adds the Fallow kernel to your own Jupyter. It runs this copy of Fallow; after moving that, install it again."""

import argparse
import json
import tempfile
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager

JUPYTER = Path(__file__).parent


def main() -> None:
    parser = argparse.ArgumentParser(prog="fallow install-kernel", description=__doc__)
    parser.add_argument("--prefix", metavar="DIR", help="install into this environment and not for the whole user")
    prefix = parser.parse_args().prefix
    spec = json.loads((JUPYTER / "kernels/fallow/kernel.json").read_bytes())
    spec["argv"][0] = str(JUPYTER.parent / "fallow")
    with tempfile.TemporaryDirectory() as draft:
        Path(draft).chmod(0o755)
        Path(draft, "kernel.json").write_text(json.dumps(spec, indent=2))
        try:
            folder = KernelSpecManager().install_kernel_spec(draft, "fallow", user=prefix is None, prefix=prefix)
        except OSError as fault:
            parser.exit(2, f"fallow: {fault.filename}: {fault.strerror}\n")
    print(f"Installed the kernel in {folder}.")
    print("Figures are interactive where that Jupyter has the plotly package, and still images elsewhere.")


if __name__ == "__main__":
    main()
