"""Fetches the pinned tools that a release is built with, into a cache outside the checkout."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "knaves-release"


class BuildError(Exception):
    """Its message is all that the person who builds needs to see."""


def exit_on_failure(build: Callable[[], object]) -> None:
    """Runs a script's work, and ends with a message instead of a traceback if it fails."""
    try:
        build()
    except (BuildError, OSError) as error:
        sys.exit(f"error: {error}")


def say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)


def digest(*parts: str | bytes) -> str:
    """A short name that changes whenever any part does."""
    hashes = (hashlib.sha256(part.encode() if isinstance(part, str) else part).digest() for part in parts)
    return hashlib.sha256(b"".join(hashes)).hexdigest()[:12]


def run(*command: str | Path, env: Mapping[str, str] | None = None, cwd: Path | None = None) -> str:
    """The command's output. `env` is added to this process's own."""
    done = subprocess.run(command, env={**os.environ, **(env or {})}, cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        output = "\n".join((done.stdout + done.stderr).splitlines()[-40:])
        raise BuildError(f"{Path(command[0]).name} failed:\n{output}")
    return done.stdout


def cached_folder(name: str, pins: Sequence[str], fill: Callable[[Path], object]) -> Path:
    """The cache's folder for these pins. `fill` makes its content, unless an earlier build has finished doing so."""
    folder = CACHE / f"{name}-{digest(*pins)}"
    finished = folder.with_suffix(".finished")
    if not (finished.exists() and folder.exists()):
        say(f"Fetching {', '.join(pins)} into {folder}")
        finished.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        fill(folder)
        finished.touch()
    return folder


def conda_environment(name: str, specs: Sequence[str], platform: str | None = None) -> Path:
    """A folder with these packages of conda-forge, for this machine or for a `platform` such as win-64."""

    def create(folder: Path) -> None:
        if not shutil.which("micromamba"):
            raise BuildError("micromamba is missing: install it, since it fetches the tools that this build needs.")
        target = ["--platform", platform] if platform else []
        channel = ["--override-channels", "--channel", "conda-forge"]
        run("micromamba", "create", "--yes", "--quiet", "--prefix", folder, *channel, *target, *specs)

    return cached_folder(f"{name}-{platform}" if platform else name, specs, create)
