"""The pinned compiler, runtime and libraries of the static site."""

import ast
import json
import os
import re
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path

from tools import cached_folder, conda_environment, run

PYODIDE_VERSION = "0.29.5"
# These two must be the versions that Pyodide itself was built with.
EMSCRIPTEN_VERSION, PYTHON_VERSION = "4.0.9", "3.13"
CYTHON = "Cython==3.3.2"
CONDA = [f"emscripten={EMSCRIPTEN_VERSION}", f"python={PYTHON_VERSION}", "clang=21", "lld=21", "nodejs=26", "pip"]
BUILD_LIBRARIES = [CYTHON, "babel==2.19.0"]
# error-stack-parser is part of Pyodide, and is fetched only for its licence.
NPM = [f"pyodide@{PYODIDE_VERSION}", "esbuild@0.28.2", "@resvg/resvg-js@2.6.2", "error-stack-parser@2.1.4"]
LIBRARIES = ["attrs==26.1.0", "cattrs==26.2.1", "charset-normalizer==3.5.3", "typing_extensions==4.16.0"]
# Pyodide's Python has these linked in. Their conda packages, which come with Python's, hold the licences.
LINKED_LIBRARIES = ["bzip2", "libexpat", "libffi", "libmpdec", "libzlib"]


@dataclass(frozen=True)
class Toolchain:
    """Each field is a folder of the cache."""

    programs: Path  # A conda environment.
    build_libraries: Path
    node_modules: Path
    libraries: Path  # The pure Python packages that the site ships.
    headers: Path  # Python's, as they are for WebAssembly.
    linked_licences: Path

    @property
    def pyodide(self) -> Path:
        return self.node_modules / "pyodide"

    @property
    def emscripten(self) -> Path:
        return self.programs / "lib" / f"emscripten-{EMSCRIPTEN_VERSION}"

    def run(self, program: str, *arguments: str | Path, cwd: Path | None = None) -> str:
        return _run_in(self.programs, program, *arguments, cwd=cwd, PYTHONPATH=str(self.build_libraries))


def fetch_toolchain() -> Toolchain:
    programs = conda_environment("site-programs", CONDA)

    def pip(pins: list[str], folder: Path, *options: str) -> None:
        install = ["-m", "pip", "install", "--no-deps", "--no-compile", "--only-binary", ":all:", "--target", folder]
        _run_in(programs, "python", *install, *options, *pins)

    def npm(folder: Path) -> None:
        _run_in(programs, "npm", "install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", *NPM)

    node_modules = cached_folder("site-npm", NPM, npm) / "node_modules"
    pure = ["--platform", "any", "--implementation", "py"]
    return Toolchain(
        programs=programs,
        build_libraries=cached_folder("site-build", BUILD_LIBRARIES, lambda folder: pip(BUILD_LIBRARIES, folder)),
        node_modules=node_modules,
        libraries=cached_folder("site-libraries", LIBRARIES, lambda folder: pip(LIBRARIES, folder, *pure)),
        headers=cached_folder(
            "site-headers",
            [f"the headers of Pyodide {PYODIDE_VERSION}"],
            lambda folder: _write_headers(programs, node_modules / "pyodide", folder),
        ),
        linked_licences=cached_folder(
            "site-licences", [f"the licence of {name}" for name in LINKED_LIBRARIES], lambda to: _licences(programs, to)
        ),
    )


def _run_in(programs: Path, program: str, *arguments: str | Path, cwd: Path | None = None, **variables: str) -> str:
    path = f"{programs / 'bin'}{os.pathsep}{os.environ.get('PATH', '')}"
    return run(programs / "bin" / program, *arguments, env={"PATH": path, "PYTHONHASHSEED": "0", **variables}, cwd=cwd)


def _write_headers(programs: Path, pyodide: Path, folder: Path) -> None:
    """Pyodide's package has no headers. Only pyconfig.h differs between targets, and its values are in sysconfig."""
    shutil.copytree(programs / "include" / f"python{PYTHON_VERSION}", folder)
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as library:
        source = library.read("_sysconfigdata__emscripten_wasm32-emscripten.py").decode()
    table = next(node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Dict))
    entries = zip(table.keys, table.values, strict=True)
    values = {name.value: value.value for name, value in entries if isinstance(value, ast.Constant)}
    config = folder / "pyconfig.h"

    def for_webassembly(line: re.Match[str]) -> str:
        name = line["defined"] or line["undefined"]
        if name not in values:
            return line[0]
        return f"#define {name} {values[name]}" if values[name] else f"/* #undef {name} */"

    setting = r"^#define (?P<defined>\w+) .*$|^/\* #undef (?P<undefined>\w+) \*/$"
    config.write_text(re.sub(setting, for_webassembly, config.read_text(), flags=re.MULTILINE))


def _licences(programs: Path, folder: Path) -> None:
    for name in LINKED_LIBRARIES:
        description = json.loads(next((programs / "conda-meta").glob(f"{name}-[0-9]*.json")).read_text())
        shutil.copytree(Path(description["extracted_package_dir"], "info", "licenses"), folder / name)
