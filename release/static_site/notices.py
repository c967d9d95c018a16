"""The notices that the licences of the site's runtime and libraries ask for."""

from pathlib import Path

from static_site.toolchain import EMSCRIPTEN_VERSION, LINKED_LIBRARIES, PYODIDE_VERSION, PYTHON_VERSION, Toolchain

_OPENING = f"""\
This site runs knaves on the following software, each part under its own licence.

Pyodide {PYODIDE_VERSION} and its library hiwire are subject to the terms of the Mozilla Public License, v. 2.0, of
which you can obtain a copy at https://mozilla.org/MPL/2.0/. They are unchanged, and their source code is at
https://github.com/pyodide/pyodide/tree/{PYODIDE_VERSION} and https://github.com/pyodide/hiwire.

Python's standard library is compiled to bytecode here, and its unused modules are left out. The software that Python
incorporates is acknowledged at https://docs.python.org/{PYTHON_VERSION}/license.html.
"""


def notices(tools: Toolchain) -> bytes:
    system = tools.emscripten / "system" / "lib"
    licences: dict[str, list[Path]] = {
        f"Python {PYTHON_VERSION}": [tools.programs / "lib" / f"python{PYTHON_VERSION}" / "LICENSE.txt"],
        f"Emscripten {EMSCRIPTEN_VERSION}": [tools.emscripten / "LICENSE"],
        "musl": [system / "libc" / "musl" / "COPYRIGHT"],
        **{f"LLVM's {name}": [system / name / "LICENSE.TXT"] for name in ("compiler-rt", "libcxx", "libcxxabi")},
        **{name: sorted((tools.linked_licences / name).iterdir()) for name in LINKED_LIBRARIES},
        **{name: [tools.node_modules / name / "LICENSE"] for name in ("error-stack-parser", "stackframe")},
        **{
            folder.stem.replace("-", " "): sorted((folder / "licenses").iterdir())
            for folder in sorted(tools.libraries.glob("*.dist-info"))
        },
    }
    sections = [
        "\n\n".join([f"{'=' * 80}\n{name}\n{'=' * 80}", *(path.read_text(encoding="utf-8").strip() for path in paths)])
        for name, paths in licences.items()
    ]
    # The mark tells a browser that this is UTF-8, which not every host says.
    return "\n\n".join([_OPENING, *sections, ""]).encode("utf-8-sig")
