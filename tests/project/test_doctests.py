"""Runs every example in every docstring of the package, also in compiled modules."""

import doctest
import importlib
import sys
from pathlib import Path

import pytest

import knaves

PACKAGE = Path(knaves.__file__).parent


def module_name(path):
    parts = path.relative_to(PACKAGE.parent).with_name(path.name.split(".")[0]).parts
    return ".".join(parts).removesuffix(".__init__")


# A compiled module's source is not installed, so each is known by its stub. The tuned solver may not run here.
WITH_EXAMPLES = [path for path in PACKAGE.rglob("*.py") if ">>>" in path.read_text(encoding="utf-8")]
COMPILED = [path for path in PACKAGE.rglob("*.pyi") if not path.stem.endswith("_bmi2")]


@pytest.mark.parametrize("path", sorted(WITH_EXAMPLES + COMPILED), ids=module_name)
def test_every_example_runs(path):
    """An example may take `knaves`, and the names in its own module, as imported."""
    if path.stem == "openspiel" and sys.version_info >= (3, 15):
        pytest.skip("OpenSpiel has no wheel for this Python")
    module = importlib.import_module(module_name(path))
    failed, attempted = doctest.testmod(module, extraglobs={"knaves": knaves}, optionflags=doctest.ELLIPSIS)
    assert failed == 0
    # An example where doctest does not look, such as a nested function or a stub, would never fail.
    assert attempted >= path.read_text(encoding="utf-8").count(">>> ")
