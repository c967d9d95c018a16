import re
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

from manual import ROOT

import knaves

PACKAGE = Path(knaves.__file__).parent
LAYERS = [
    "support locale",
    "engine",
    "_solver _solver_bmi2 solver",
    "games",
    "matches",
    "players",
    "analysis studies arena storage",
    "session sheets",
    "ui",
    "cli envs __main__",
]
LAYER_OF = {name: number for number, names in enumerate(LAYERS) for name in names.split()}


def module_name(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")


SOURCES = [path for suffix in ("py", "pyi", "pyx", "pxd") for path in PACKAGE.rglob(f"*.{suffix}")]
MODULES = {module_name(path) for path in SOURCES}


def imports():
    """By module, those that it imports or cimports anywhere, inside functions too."""
    found = {name: set() for name in MODULES}
    for path in SOURCES:
        text = path.read_text(encoding="utf-8")
        for source, names in re.findall(r"^ *from (knaves[\w.]*) c?import (\([^)]*\)|.*)", text, re.MULTILINE):
            named = {f"{source}.{name}" for name in re.findall(r"\w+", names)}
            found[module_name(path)] |= named & MODULES or {source}
    # The public names are loaded on first use, so the package itself imports nothing but its errors.
    return found | {"knaves": {"knaves.support.errors"}}


def layer(module):
    return LAYER_OF[module.split(".")[1]] if "." in module else 0


def test_modules_import_only_their_own_layer_and_those_below():
    assert [(name, used) for name, uses in imports().items() for used in uses if layer(used) > layer(name)] == []


def test_no_modules_import_each_other_in_a_circle():
    graph = {name: uses - {name} for name, uses in imports().items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_help_loads_no_rules_solver_or_extra(tmp_path):
    program = (
        "import sys; from knaves.cli import knaves; knaves(['--help'], standalone_mode=False); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True
    ).stdout.split()
    assert "knaves.cli.commands.solve" in loaded
    assert not {"knaves.games", "knaves._solver", "knaves.ui", "curses", "numpy", "distributed"} & set(loaded)


def test_the_public_names():
    assert " ".join(knaves.__all__) == (
        "IllegalActionError KnavesError Match NotationError Solution View advise "
        "computer deal load_match new_match review simulate solve solve_many"
    )
    assert all(callable(getattr(knaves, name)) for name in knaves.__all__)


def test_types_ship_with_a_stub_for_every_extension():
    extensions = [path for pattern in ("*.so", "*.pyd") for path in PACKAGE.rglob(pattern)]
    assert extensions
    assert all(path.with_name(path.name.split(".")[0] + ".pyi").exists() for path in extensions)
    assert (PACKAGE / "py.typed").exists()


def test_no_two_classes_share_a_name():
    sources = [path for path in SOURCES if path.suffix in (".py", ".pyx")]
    sources += [path for path in (ROOT / "training").rglob("*") if path.suffix in (".py", ".pyx", ".pxi")]
    text = "\n".join(path.read_text(encoding="utf-8") for path in sources)
    names = Counter(re.findall(r"^ *(?:cdef )?class (\w+)", text, re.MULTILINE))
    assert names["Match"] == 1
    assert [name for name, count in names.items() if count > 1] == []
