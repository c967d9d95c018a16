"""Builds every .pyx file in the package, and compiles the translations. All else is declared in pyproject.toml.

With KNAVES_CHECKED=1 the build keeps its assertions, and has the address and undefined-behaviour sanitizers.
With KNAVES_LIMITED_API=1 it uses only Python's stable interface, so that one wheel serves Python 3.11 and later.
"""

import os
import runpy
import sys
import tempfile
import tomllib
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CCompilerError, PlatformError

CHECKED = os.environ.get("KNAVES_CHECKED") == "1"
LIMITED_API = os.environ.get("KNAVES_LIMITED_API") == "1"
BUILD = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["tool"]["knaves"]["build"]

SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if CHECKED else []
GCC_FLAGS = [*(["-O1", "-g1"] if CHECKED else BUILD["optimised-c-flags"]), *BUILD["c-flags"], *SANITIZERS]
# Like the flags above, /fp:precise keeps multiplies apart from adds, from Visual Studio 2022 on.
MSVC_FLAGS = ["/O2", "/fp:precise"]
# Python 3.11's headers see a 64-bit Windows only under MSVC. And gcc does not align its stack for wide vectors there.
MINGW_FLAGS = ["-DMS_WIN64", "-Wa,-muse-unaligned-vector-move"]
# Only modules named *_bmi2 get these, and they are imported only where they exist and the processor has them.
GCC_TUNING, MSVC_TUNING = ["-mpopcnt", "-mbmi", "-mbmi2", "-mlzcnt", "-mavx2"], ["/arch:AVX2"]

NO_COMPILER = (
    "error: knaves is partly compiled, so installing it from source needs a C compiler and Python's headers: "
    "build-essential and python3-dev on Debian or Ubuntu, `xcode-select --install` on a Mac, or Microsoft's C++ Build "
    "Tools on Windows; a wheel needs neither."
)


class BuildExtensions(build_ext):
    """Chooses the flags by asking the compiler. The platform's name does not follow a cross-compiler or ARCHFLAGS."""

    def accepts(self, code: str) -> bool:
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "trial.c")
            source.write_text(code)
            try:
                self.compiler.compile([str(source)], output_dir=folder)
            except (CCompilerError, PlatformError):
                return False
        return True

    def target_is(self, condition: str) -> bool:
        return self.accepts(f"#if !({condition})\n#error This is only a trial, to learn the target.\n#endif\n")

    def build_extensions(self) -> None:
        is_msvc = self.compiler.compiler_type == "msvc"
        flags, tuning = (MSVC_FLAGS, MSVC_TUNING) if is_msvc else (GCC_FLAGS, GCC_TUNING)
        if not is_msvc and self.target_is("defined(_WIN64)"):
            flags = flags + MINGW_FLAGS
        # A universal2 build compiles each file once for each processor, so it fails this trial too.
        if not self.target_is("defined(__x86_64__) || defined(_M_X64)"):
            self.extensions[:] = [module for module in self.extensions if not module.name.endswith("_bmi2")]
        for module in self.extensions:
            module.extra_compile_args = flags + tuning if module.name.endswith("_bmi2") else flags
        super().build_extensions()


class FindCompiler(BuildExtensions):
    def build_extensions(self) -> None:
        if not self.accepts("#include <Python.h>\n"):
            sys.exit(NO_COMPILER)


class BuildWithCatalogues(build_py):
    def run(self) -> None:
        runpy.run_path("knaves/locale/compiling.py", run_name="__main__")
        super().run()


def require_compiler() -> None:
    """Tries the compiler that the build's settings name, before all else, so that pip shows one sentence."""
    distribution = Distribution({"ext_modules": [Extension("trial", [])], "cmdclass": {"build_ext": FindCompiler}})
    distribution.parse_config_files()
    trial = distribution.get_command_obj("build_ext")
    trial.ensure_finalized()
    trial.run()


def extension(source: Path) -> Extension:
    macros = [] if CHECKED else [("CYTHON_WITHOUT_ASSERTIONS", None)]
    return Extension(
        ".".join(source.with_suffix("").parts),
        [source.as_posix()],
        include_dirs=["knaves"],
        depends=[header.as_posix() for header in Path("knaves").rglob("*.h")],
        define_macros=[*macros, ("Py_LIMITED_API", "0x030B0000")] if LIMITED_API else macros,
        # This flag only names the file, by the building system's rules. A cross-compiled build gives its own suffix.
        py_limited_api=LIMITED_API and "SETUPTOOLS_EXT_SUFFIX" not in os.environ,
        extra_link_args=SANITIZERS,
    )


modules = [extension(path) for path in sorted(Path("knaves").rglob("*.pyx"))]
# Metadata and the sdist need no compiler.
if not {"egg_info", "dist_info", "sdist"} & set(sys.argv):
    require_compiler()
    modules = cythonize(modules, build_dir="build", compiler_directives=BUILD["cython-directives"], quiet=True)
setup(
    ext_modules=modules,
    cmdclass={"build_ext": BuildExtensions, "build_py": BuildWithCatalogues},
    options={"build_ext": {"parallel": os.cpu_count()}, "bdist_wheel": {"py_limited_api": LIMITED_API and "cp311"}},
)
