"""Builds every .pyx file in the package. All else is declared in pyproject.toml.

With KNAVES_CHECKED=1 the build keeps its assertions, and has the address and undefined-behaviour sanitizers.
"""

import os
import sys
import sysconfig
import tempfile
import tomllib
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, PlatformError

MSVC = sysconfig.get_platform().startswith("win")
CHECKED = os.environ.get("KNAVES_CHECKED") == "1"

SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if CHECKED else []
BUILD = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["tool"]["knaves"]["build"]
OPTIMISATION = ["-O1", "-g1"] if CHECKED else BUILD["optimised-c-flags"]
FLAGS = ["/O2"] if MSVC else [*OPTIMISATION, *BUILD["c-flags"], *SANITIZERS]
# Only modules named *_bmi2 get these, and they are imported only where they exist and the processor has them.
BMI2_FLAGS = ["/arch:AVX2"] if MSVC else ["-mpopcnt", "-mbmi", "-mbmi2", "-mlzcnt", "-mavx2"]
HEADERS = [header.as_posix() for header in Path("knaves").rglob("*.h")]

# A universal2 build compiles each file once for each processor, and the platform's name does not follow ARCHFLAGS or a
# cross-compiler. So the compiler itself is asked.
ONLY_X86_64 = """
#if !defined(__x86_64__) && !defined(_M_X64)
#error This is only a trial: the BMI2 build is left out, as the target is not x86-64 alone.
#endif
"""
NO_COMPILER = (
    "error: knaves is partly compiled, so installing it needs a C compiler and Python's headers: build-essential and "
    "python3-dev on Debian or Ubuntu, `xcode-select --install` on a Mac, or Microsoft's C++ Build Tools on Windows."
)


def extension(source: Path) -> Extension:
    flags = FLAGS + BMI2_FLAGS if source.stem.endswith("_bmi2") else FLAGS
    return Extension(
        ".".join(source.with_suffix("").parts),
        [source.as_posix()],
        include_dirs=["knaves"],
        depends=HEADERS,
        define_macros=[] if CHECKED else [("CYTHON_WITHOUT_ASSERTIONS", None)],
        extra_compile_args=flags,
        extra_link_args=SANITIZERS,
    )


def compiles(code: str) -> bool:
    """Whether the compiler that is about to build the package takes this C code."""

    class Trial(build_ext):
        def build_extensions(self) -> None:
            self.compiler.compile([str(source)], output_dir=folder)

    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "trial.c")
        source.write_text(code)
        trial = Trial(Distribution({"ext_modules": [Extension("trial", [])]}))
        trial.ensure_finalized()
        try:
            trial.run()
        except (CCompilerError, PlatformError):
            return False
    return True


modules = [extension(path) for path in sorted(Path("knaves").rglob("*.pyx"))]
# Metadata and the sdist need no compiler. A build asks for it before all else, so that pip shows one sentence.
if not {"egg_info", "dist_info", "sdist"} & set(sys.argv):
    if not compiles("#include <Python.h>\n"):
        sys.exit(NO_COMPILER)
    if not compiles(ONLY_X86_64):
        modules = [module for module in modules if not module.name.endswith("_bmi2")]
    modules = cythonize(modules, build_dir="build", compiler_directives=BUILD["cython-directives"], quiet=True)
setup(ext_modules=modules, options={"build_ext": {"parallel": os.cpu_count()}})
