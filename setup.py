"""Builds every .pyx file in the package. All else is declared in pyproject.toml."""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

PLATFORM = sysconfig.get_platform()
MSVC = PLATFORM.startswith("win")
X86_64 = PLATFORM.endswith(("x86_64", "amd64"))

# Fused multiply-add rounds differently from one processor to the next, and players must act alike on all.
FLAGS = ["/O2"] if MSVC else ["-O3", "-g0", "-ffp-contract=off"]
# Only modules named *_bmi2 get these, and they are imported only where the processor has them.
BMI2_FLAGS = ["/arch:AVX2"] if MSVC else ["-mpopcnt", "-mbmi", "-mbmi2", "-mlzcnt", "-mavx2"]
DIRECTIVES = {"language_level": 3, "boundscheck": False, "wraparound": False, "cdivision": True}


def extension(source: Path) -> Extension:
    flags = FLAGS + BMI2_FLAGS if source.stem.endswith("_bmi2") else FLAGS
    return Extension(
        ".".join(source.with_suffix("").parts),
        [source.as_posix()],
        include_dirs=["knaves"],
        depends=[header.as_posix() for header in source.parent.rglob("*.h")],
        extra_compile_args=flags,
    )


sources = [path for path in sorted(Path("knaves").rglob("*.pyx")) if X86_64 or not path.stem.endswith("_bmi2")]
setup(
    ext_modules=cythonize([extension(path) for path in sources], build_dir="build", compiler_directives=DIRECTIVES),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
