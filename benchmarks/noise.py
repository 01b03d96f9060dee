"""On a virtual machine, says how much of the processor the hypervisor took away during a run."""

from contextlib import contextmanager

import psutil


@contextmanager
def reported():
    psutil.cpu_times_percent()
    yield
    print(
        f"(the hypervisor took {getattr(psutil.cpu_times_percent(), 'steal', 0):.0f}% of the CPU)"
    )
