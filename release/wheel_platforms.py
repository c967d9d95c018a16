"""The systems that wheels are built for, and the tools that build and try them."""

import sys
from pathlib import Path
from typing import NamedTuple

from tools import cached_folder, conda_environment, run

GCC_VERSION, GLIBC_VERSION, OLDEST_PYTHON = "14.3.0", "2.17", "3.11"
PACKAGING_TOOLS = ["build==1.6.1", "auditwheel==6.8.2", "abi3audit==0.0.26", "patchelf==0.19.3.0", "uv==0.13.15"]


class Platform(NamedTuple):
    conda_name: str
    compiler: str
    wheel_tag: str
    uv_name: str

    @property
    def is_windows(self) -> bool:
        return self.conda_name.startswith("win")


PLATFORMS = {
    "linux-x86_64": Platform("linux-64", "x86_64-conda-linux-gnu-gcc", "linux_x86_64", "x86_64-manylinux_2_28"),
    "linux-aarch64": Platform(
        "linux-aarch64", "aarch64-conda-linux-gnu-gcc", "linux_aarch64", "aarch64-manylinux_2_17"
    ),
    "windows-x86_64": Platform("win-64", "x86_64-w64-mingw32-gcc", "win_amd64", "x86_64-pc-windows-msvc"),
}


def packaging_tools() -> Path:
    """The folder of their commands."""

    def install(folder: Path) -> None:
        run(sys.executable, "-m", "venv", folder)
        run(folder / "bin/pip", "install", *PACKAGING_TOOLS)

    return cached_folder("packaging", [*PACKAGING_TOOLS, sys.version.split()[0]], install) / "bin"


def compiler_for(platform: Platform) -> Path:
    """For Linux it links against an old C library, so that the wheel runs on old systems too."""
    c_library = [] if platform.is_windows else [f"sysroot_{platform.conda_name}={GLIBC_VERSION}"]
    packages = [f"gcc_impl_{platform.conda_name}={GCC_VERSION}", *c_library]
    return conda_environment(f"gcc-for-{platform.conda_name}", packages) / "bin" / platform.compiler


def python_for(platform: Platform, version: str = OLDEST_PYTHON) -> Path:
    """The folder of that system's own Python, with its headers."""
    return conda_environment("python", [f"python={version}"], platform.conda_name)
