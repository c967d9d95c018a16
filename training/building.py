"""Builds the Cython that the training scripts run."""

import importlib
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
    """Builds training/NAME.pyx for this processor, outside the package, and imports it."""
    folder = tempfile.mkdtemp(prefix="knaves-training-")
    flags = ["-O3", "-g0", "-march=native", "-Wno-unused", "-DCYTHON_WITHOUT_ASSERTIONS", *float_flags]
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
