"""Starts and stops the kernels that notebooks are rendered on."""

from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.manager import AsyncKernelManager

SHUTDOWN_POLL_SECONDS = 0.01


@dataclass
class Kernel:
    manager: AsyncKernelManager
    channels: AsyncKernelClient
    used: bool = False

    @staticmethod
    async def start(folder: Path) -> "Kernel":
        manager = AsyncKernelManager(kernel_name="fallow")
        await manager.start_kernel(cwd=str(folder))
        channels = manager.client()
        channels.start_channels(hb=False)
        channels.allow_stdin = False
        return Kernel(manager, channels)

    async def stop(self, gently: bool) -> None:
        """Only a kernel that ends by itself archives its classes, by which later ones start sooner."""
        try:
            if gently:
                await self.manager.request_shutdown()
                await self.manager.finish_shutdown(pollinterval=SHUTDOWN_POLL_SECONDS)
        finally:
            self.channels.stop_channels()
            await self.manager.shutdown_kernel(now=True)


class Pool:
    """A JVM takes seconds to start and to compile its code, so notebooks that allow it hand theirs on."""

    def __init__(self) -> None:
        self.idle: dict[Path, list[Kernel]] = defaultdict(list)

    async def __aenter__(self) -> "Pool":
        return self

    async def __aexit__(self, fault: object, *unused: object) -> None:
        for kernels in self.idle.values():
            for kernel in kernels:
                await kernel.stop(gently=fault is None)

    @asynccontextmanager
    async def lend(self, folder: Path, shared: bool) -> AsyncIterator[Kernel]:
        idle = self.idle[folder]
        kernel = idle.pop() if shared and idle else await Kernel.start(folder)
        try:
            yield kernel
        except BaseException:
            await kernel.stop(gently=False)
            raise
        if shared and await kernel.manager.is_alive():
            kernel.used = True
            idle.append(kernel)
        else:
            await kernel.stop(gently=True)
