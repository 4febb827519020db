"""Describes the machine that the figures come from."""

import os
import platform
import re
from pathlib import Path


def describe_hardware() -> str:
    model = re.search(r"^model name\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    processor = model[1] if model else "unknown processor"
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    return (f"{processor} ({platform.machine()}), {len(os.sched_getaffinity(0))} logical cores, "
            f"{memory:.0f} GiB, {system}")
