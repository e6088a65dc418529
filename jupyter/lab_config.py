"""JupyterLab as ./fallow lab starts it: on loopback, with its token, asking nothing of the network."""

import os
from pathlib import Path

from traitlets.config import get_config

c = get_config()
c.ServerApp.ip = "127.0.0.1"
c.ServerApp.root_dir = str(Path(__file__).parents[1])
c.ServerApp.allow_root = os.geteuid() == 0
c.LabApp.default_url = "/lab/tree/notebooks"
c.LabApp.news_url = None
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
c.LabApp.extension_manager = "readonly"
c.LabApp.custom_css = True
c.ServerApp.tornado_settings = {"static_custom_path": [str(Path(__file__).parent / "config/custom")]}
c.MappingKernelManager.default_kernel_name = "fallow"
c.KernelSpecManager.allowed_kernelspecs = {"fallow"}
