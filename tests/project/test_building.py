"""Runs the real setup.py on a package of two empty modules, with stand-ins for other people's compilers."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# As Apple's driver does for `-arch x86_64 -arch arm64`: the same command for each processor, and any failure counts.
UNIVERSAL_COMPILER = """#!/bin/sh
case "$*" in
    *-mbmi2*) echo "unsupported option '-mbmi2' for target arm64" >&2; exit 1 ;;
    *trial.c*) cc "$@" -U__x86_64__ -M -MG || exit 1 ;;
esac
exec cc "$@"
"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "knaves").mkdir()
    for name in ("__init__.py", "_core.pyx", "_core_bmi2.pyx"):
        (tmp_path / "knaves" / name).touch()
    shutil.copy(ROOT / "setup.py", tmp_path)
    tables = (ROOT / "pyproject.toml").read_text(encoding="utf-8").split("\n\n")
    (tmp_path / "pyproject.toml").write_text(next(table for table in tables if "[tool.knaves.build]" in table))
    return tmp_path


def run_setup(project, *words, **environment):
    command = [sys.executable, "setup.py", *words]
    return subprocess.run(command, cwd=project, env=os.environ | environment, capture_output=True, text=True)


def built_modules(project, **environment):
    done = run_setup(project, "build_ext", "--inplace", **environment)
    assert done.returncode == 0, done.stderr
    return sorted(path.name.split(".")[0] for path in (project / "knaves").glob("*.so"))


@pytest.mark.parametrize("command", ["bdist_wheel", "editable_wheel"])
@pytest.mark.parametrize("compiler", ["absent-cc", "false"])
def test_no_compiler_is_one_sentence(project, command, compiler):
    done = run_setup(project, command, CC=compiler)
    (line,) = (done.stdout + done.stderr).splitlines()
    assert done.returncode == 1
    assert "needs a C compiler" in line


def test_an_sdist_needs_no_compiler(project):
    assert run_setup(project, "sdist", CC="absent-cc").returncode == 0
    assert list(project.glob("dist/*.tar.gz"))


@pytest.mark.skipif(os.uname().machine != "x86_64", reason="needs an x86-64 compiler")
def test_the_compiler_decides_on_the_bmi2_build_whatever_the_platform_is_called(project):
    assert built_modules(project, _PYTHON_HOST_PLATFORM="macosx-11.0-universal2") == ["_core", "_core_bmi2"]


def test_a_universal_build_leaves_the_bmi2_build_out(project):
    compiler = project / "universal-cc"
    compiler.write_text(UNIVERSAL_COMPILER)
    compiler.chmod(0o755)
    assert built_modules(project, CC=str(compiler)) == ["_core"]


def test_the_package_solves_without_its_bmi2_build_on_any_processor(tmp_path):
    program = (
        "import sys; sys.modules['knaves._solver_bmi2'] = None; "
        "import knaves; from knaves.solver.builds import Searcher; "
        "print(Searcher.__module__, knaves.solve('knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H').value)"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.split() == ["knaves._solver", "0"], done.stderr
