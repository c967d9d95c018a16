"""Compiles the package's Cython modules to WebAssembly, each only when something that it is made from has changed."""

import json
import os
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools import CACHE, CHECKOUT, digest, say

from static_site.toolchain import CYTHON, PYTHON_VERSION, Toolchain

SUFFIX = f".cpython-{PYTHON_VERSION.replace('.', '')}-wasm32-emscripten.so"
_BUILD = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["knaves"]["build"]
_DIRECTIVES = ",".join(f"{name}={value}" for name, value in _BUILD["cython-directives"].items())
_C_FLAGS = [
    *_BUILD["optimised-c-flags"],
    *_BUILD["c-flags"],
    *("-DCYTHON_WITHOUT_ASSERTIONS", "-DNDEBUG", "-fPIC", "-fvisibility=hidden", "-msimd128"),
]
# The linker is called directly, since `emcc -sSIDE_MODULE` needs a newer binaryen than conda-forge has.
_LINK_FLAGS = [
    *("--experimental-pic", "-shared", "--unresolved-symbols=import-dynamic", "--strip-all", "--compress-relocations"),
    *("--export-if-defined=__wasm_call_ctors", "--export-if-defined=__wasm_apply_data_relocs"),
]
_LIST_DEPENDENCIES = """
import json, sys
from Cython.Build.Dependencies import create_dependency_tree
tree = create_dependency_tree(quiet=True)
print(json.dumps({source: sorted(tree.all_dependencies(source)) for source in sys.argv[1:]}))
"""


def compiled_modules(tools: Toolchain, sources: list[str]) -> dict[str, bytes]:
    """For Cython files, named from the checkout, each module by its own name from there."""
    dependencies = json.loads(tools.run("python", "-c", _LIST_DEPENDENCIES, *sources, cwd=CHECKOUT))
    headers = [header.read_bytes() for header in sorted((CHECKOUT / "knaves").rglob("*.h"))]
    settings = [tools.programs.name, CYTHON, tools.headers.name, _DIRECTIVES, *_C_FLAGS, *_LINK_FLAGS]
    folder = CACHE / "site-modules"
    folder.mkdir(exist_ok=True)
    modules = {
        source: folder / digest(source, *settings, *headers, *((CHECKOUT / name).read_bytes() for name in names))
        for source, names in dependencies.items()
    }
    if missing := [source for source, module in modules.items() if not module.exists()]:
        say(f"Compiling {len(missing)} of {len(modules)} modules")
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(lambda source: _compile(tools, source, modules[source]), missing))
    return {source.removesuffix(".pyx") + SUFFIX: module.read_bytes() for source, module in modules.items()}


def _compile(tools: Toolchain, source: str, module: Path) -> None:
    with tempfile.TemporaryDirectory(dir=module.parent) as name:
        folder = Path(name)
        tools.run("python", "-m", "cython", "-X", _DIRECTIVES, "-o", folder / "module.c", source, cwd=CHECKOUT)
        includes = [f"-I{path}" for path in (tools.headers, CHECKOUT / "knaves", (CHECKOUT / source).parent)]
        tools.run("emcc", "-c", *_C_FLAGS, *includes, "module.c", "-o", "module.o", cwd=folder)
        entry = f"--export=PyInit_{Path(source).stem}"
        tools.run("wasm-ld", *_LINK_FLAGS, entry, "module.o", "-o", "module.so", cwd=folder)
        (folder / "module.so").replace(module)
