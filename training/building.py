"""Builds the Cython that the training scripts run."""

import importlib
import platform
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

from Cython.Build import cythonize
from setuptools import Extension, setup

import knaves

PACKAGE = Path(knaves.__file__).parent
ROOT = Path(__file__).resolve().parent.parent


def compiled(name: str, float_flags: Sequence[str] = ("-ffp-contract=off",)) -> ModuleType:
    """Builds training/NAME.pyx outside the package, and imports it."""
    folder = tempfile.mkdtemp(prefix="knaves-training-")
    # One level of x86, and not this processor's own, so that all such machines round alike and train the same weights.
    processor = "-march=x86-64-v3" if platform.machine() == "x86_64" else "-march=native"
    flags = ["-O3", "-g0", processor, "-Wno-unused", "-DCYTHON_WITHOUT_ASSERTIONS", *float_flags]
    source = ROOT / "training" / f"{name}.pyx"
    extension = Extension(
        source.stem, [str(source)], include_dirs=[str(PACKAGE), str(source.parent)], extra_compile_args=flags
    )
    directives = {"language_level": 3, "boundscheck": False, "wraparound": False, "cdivision": True}
    modules = cythonize(
        [extension], build_dir=folder, include_path=[str(PACKAGE.parent)], compiler_directives=directives
    )
    setup(ext_modules=modules, script_args=["-q", "build_ext", "-b", folder, "-t", folder])
    sys.path.insert(0, folder)
    return importlib.import_module(source.stem)
