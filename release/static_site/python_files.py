"""Packs the Python that the workers run: the standard library, the libraries and the package, all as bytecode."""

import gzip
import json
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from tools import CHECKOUT

from static_site.extensions import compiled_modules
from static_site.toolchain import PYTHON_VERSION, Toolchain

Files = dict[str, bytes]

STANDARD_LIBRARY = f"/lib/python{PYTHON_VERSION}/"
SITE_PACKAGES = f"{STANDARD_LIBRARY}site-packages/"
# What a browser has no use for, by the start of a file's name.
_UNUSED_IN_PACKAGE = (
    "knaves/arena/",
    "knaves/cli/",
    "knaves/envs/",
    "knaves/ui/terminal/",
    "knaves/ui/web/page/",
    "knaves/ui/worker/scripts/",
)
_UNUSED_EXTENSIONS = ("_bmi2.pyx", "/_observation.pyx")
_SOURCES_ONLY = (".pyx", ".pxd", ".pxi", ".pyi", ".h", ".c", ".so", ".pyd", ".pyc", ".po", ".pot", ".typed")
_READ_WHEN_NEEDED = (".bin", ".mo")
_UNUSED_IN_STANDARD_LIBRARY = """
    __hello__ __phello__ _android_support _apple_support _ios_support _markupbase _pydatetime _pyio _pyrepl antigravity
    argparse bdb cProfile cmd compileall configparser ctypes dbm doctest filecmp fileinput ftplib getopt getpass
    html http imaplib mailbox mimetypes modulefinder multiprocessing netrc optparse pdb pickletools plistlib poplib
    profile pstats pty py_compile pyclbr pydoc rlcompleter sched shelve smtplib socketserver symtable tabnanny tarfile
    this timeit tomllib trace tty unittest wave wsgiref xml xmlrpc zipapp zoneinfo
"""
# Docstrings are dropped only where nothing reads them: Pyodide does, and a dataclass that lacks one is slow to make.
_COMPILE = """
import py_compile, sys
from pathlib import Path
for source in Path().rglob("*.py"):
    level = 1 if source.parts[0] in ("knaves", "pyodide", "_pyodide") else 2
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(source), f"{source}c", doraise=True, optimize=level, invalidation_mode=unchecked)
    source.unlink()
"""


def files_under(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def compressed(content: bytes) -> bytes:
    """The large files are compressed here, as not every host does it."""
    return gzip.compress(content, mtime=0)


def library_pack(tools: Toolchain) -> bytes:
    """It changes only with the pins, so that a new version of knaves need not download it again."""
    unused = _UNUSED_IN_STANDARD_LIBRARY.split()
    with zipfile.ZipFile(tools.pyodide / "python_stdlib.zip") as archive:
        names = [name for name in archive.namelist() if name.split("/")[0].removesuffix(".py") not in unused]
        standard = {name: archive.read(name) for name in names if name.endswith(".py")}
    libraries = {name: content for name, content in files_under(tools.libraries).items() if name.endswith(".py")}
    return _pack(
        _placed(STANDARD_LIBRARY, _bytecode(tools, standard)) | _placed(SITE_PACKAGES, _bytecode(tools, libraries))
    )


def package_pack(tools: Toolchain) -> tuple[bytes, Files]:
    """The package, and apart from it the weights and translations, which are downloaded when they are first read."""
    found = _placed("knaves/", files_under(CHECKOUT / "knaves"))
    files = {name: content for name, content in found.items() if not name.startswith(_UNUSED_IN_PACKAGE)}
    sources = [name for name in files if name.endswith(".pyx") and not name.endswith(_UNUSED_EXTENSIONS)]
    lazy = {name: content for name, content in files.items() if name.endswith(_READ_WHEN_NEEDED)}
    rest = {name: content for name, content in files.items() if not name.endswith(_SOURCES_ONLY + _READ_WHEN_NEEDED)}
    shipped = _bytecode(tools, rest) | compiled_modules(tools, sources)
    return _pack(_placed(SITE_PACKAGES, shipped)), _placed(SITE_PACKAGES, lazy)


def _bytecode(tools: Toolchain, files: Files) -> Files:
    with tempfile.TemporaryDirectory() as name:
        write_files(Path(name), files)
        tools.run("python", "-I", "-c", _COMPILE, cwd=Path(name))
        return files_under(Path(name))


def _placed(folder: str, files: Files) -> Files:
    return {folder + name: content for name, content in files.items()}


def _pack(files: Files) -> bytes:
    """A line of JSON with each file's size, and then their bytes in that order. scripts/python.js reads it."""
    sizes = json.dumps({name: len(content) for name, content in files.items()})
    return compressed(b"".join([f"{sizes}\n".encode(), *files.values()]))
