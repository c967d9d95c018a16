"""Puts the static site together.

Everything under `files/` has a hash of its content in its path, and index.html leads to all of it. So two versions
can never mix, whatever a host or a browser caches.
"""

import json
import shutil
import tempfile
from pathlib import Path, PurePosixPath

from tools import CACHE, CHECKOUT, BuildError, digest, say

from static_site.notices import notices
from static_site.page import SCRIPTS, bundle, home_screen_files, index_html, page_files
from static_site.python_files import Files, compressed, library_pack, package_pack, write_files
from static_site.toolchain import Toolchain, fetch_toolchain

HASHED_FOLDER = "files"
SERVICE_WORKER = "service-worker.js"
_OWN_MARK = "notices.txt"


class HashedFiles:
    def __init__(self) -> None:
        self.files: Files = {}

    def add(self, name: str, content: bytes) -> str:
        """Returns the file's address from the site's root."""
        path = PurePosixPath(name)
        address = f"{HASHED_FOLDER}/{path.stem}-{digest(content)}{path.suffix}"
        self.files[address] = content
        return address

    def add_folder(self, name: str, files: Files) -> str:
        """For files that refer to each other by name. Returns the folder's address, with a slash at its end."""
        address = f"{HASHED_FOLDER}/{name}-{digest(*files, *files.values())}/"
        self.files |= {address + name: content for name, content in files.items()}
        return address


def build_site(folder: Path) -> None:
    _check_replaceable(folder)
    tools, hashed = fetch_toolchain(), HashedFiles()
    tools.run("python", "-P", CHECKOUT / "knaves" / "locale" / "compiling.py")
    runtime = _add_runtime(tools, hashed)
    constants = {"RUNTIME": runtime, "HOME_FRAMES": _home_frames(tools, hashed.files, runtime)}
    page_folder = hashed.add_folder("page", page_files(tools, constants))
    root = {"index.html": index_html(page_folder), _OWN_MARK: notices(tools), **home_screen_files(tools)}
    offline = {"version": digest(*root.values()), "page": page_folder, "root": [*root], "hashed": [*hashed.files]}
    root[SERVICE_WORKER] = bundle(tools, SCRIPTS / SERVICE_WORKER, {"OFFLINE": offline})
    if (folder / HASHED_FOLDER).exists():
        shutil.rmtree(folder / HASHED_FOLDER)
    write_files(folder, {_OWN_MARK: root[_OWN_MARK]} | hashed.files | root)
    say(f"The site is in {folder}. To try it: python3 -m http.server --bind 127.0.0.1 --directory {folder}")


def _check_replaceable(folder: Path) -> None:
    """Hidden files, such as those of git, and a CNAME for GitHub Pages may be there, and are left alone."""
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"{folder} is a file: name a folder.")
    others = {path.name for path in folder.glob("[!.]*")} - {"CNAME"}
    if others and not {_OWN_MARK, HASHED_FOLDER} <= others:
        raise BuildError(f"{folder} holds files that are not an earlier build: name a new or empty folder.")


def _add_runtime(tools: Toolchain, hashed: HashedFiles) -> dict[str, object]:
    """Returns `RUNTIME`, which scripts/constants.d.ts describes."""
    package, lazy_files = package_pack(tools)
    packs = {"python.pack": _runtime_pack(tools, "wasm"), "library.pack": _runtime_pack(tools, "library")}
    downloads = {
        hashed.add(name, content): len(content) for name, content in (packs | {"knaves.pack": package}).items()
    }
    scripts = [hashed.add(name, (tools.pyodide / name).read_bytes()) for name in ("pyodide.js", "pyodide.asm.js")]
    lock = json.loads((tools.pyodide / "pyodide-lock.json").read_text())
    return {
        "scripts": scripts,
        "downloads": downloads,
        "lock": {"info": lock["info"], "packages": {}},
        "lazyFiles": {
            path: [hashed.add("-".join(path.split("/")[-2:]), content), len(content)]
            for path, content in lazy_files.items()
        },
    }


def _runtime_pack(tools: Toolchain, part: str) -> bytes:
    """The interpreter or its library. Both take seconds to make and seldom change, so they are kept in the cache."""
    recipe = Path(__file__).with_name("python_files.py").read_bytes()
    kept = CACHE / f"site-{part}-{digest(recipe, tools.node_modules.parent.name, tools.libraries.name)}.pack"
    if not kept.exists():
        pack = compressed((tools.pyodide / "pyodide.asm.wasm").read_bytes()) if part == "wasm" else library_pack(tools)
        kept.with_suffix(".draft").write_bytes(pack)
        kept.with_suffix(".draft").replace(kept)
    return kept.read_bytes()


def _home_frames(tools: Toolchain, files: Files, runtime: dict[str, object]) -> object:
    """Runs the packed package under Node, and asks it for a newcomer's home screen in each language."""
    with tempfile.TemporaryDirectory() as name:
        script = bundle(tools, SCRIPTS / "home-frames.js", {"RUNTIME": runtime}, "--platform=node")
        write_files(Path(name), files | {"home-frames.cjs": script})
        return json.loads(tools.run("node", "home-frames.cjs", tools.pyodide, cwd=Path(name)))
