"""A class or function in a user's Python module as a player: `module:name`."""

import inspect
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial, reduce
from importlib import import_module
from pathlib import Path
from typing import Any

from knaves.arena.bots import Bot, PlayerError
from knaves.support.text import listed, quoted


def load_factory(bot: Bot) -> Callable[[int], Any]:
    """Imports the bot, and returns a function from a seed to a player. The bot's folder comes first on `sys.path`."""
    folder = bot.folder
    module_name, _, attribute = bot.name.rpartition(":")
    if module_name.endswith(".py"):
        file = Path(folder, module_name)
        folder, module_name = str(file.parent), file.stem
    if not module_name or not attribute:
        raise PlayerError("must be written module:name")
    sys.path.insert(0, folder)
    try:
        found: Any = reduce(lambda owner, part: getattr(owner, part, None), attribute.split("."), _import(module_name))
    except ModuleNotFoundError as error:
        if not f"{module_name}.".startswith(f"{error.name}."):
            raise
        raise PlayerError(f"needs a module {quoted(module_name)}, installed or in {folder}") from None
    if not callable(found):
        raise PlayerError(f"needs a class or function {quoted(attribute)} in the module {quoted(module_name)}")
    return _taking_seed(found, bot.arguments)


def _import(module_name: str) -> object:
    """The user's module, even if this process has already loaded another of that name, such as `random`."""
    ours = sys.modules.pop(module_name, None) if Path(sys.path[0], f"{module_name}.py").is_file() else None
    try:
        return import_module(module_name)
    finally:
        if ours:
            sys.modules[module_name] = ours


def _taking_seed(make: Callable[..., Any], arguments: dict[str, Any]) -> Callable[[int], Any]:
    """Passes the seed by name where that works, and otherwise as the first argument."""
    try:
        signature = inspect.signature(make)
    except ValueError:  # Compiled code may have no signature.
        return partial(make, **arguments)
    with suppress(TypeError):
        signature.bind(seed=0, **arguments)
        return lambda seed: make(seed=seed, **arguments)
    with suppress(TypeError):
        signature.bind(0, **arguments)
        return partial(make, **arguments)
    wanted = listed(f"`{name}`" for name in ("seed", *arguments))
    raise PlayerError(f"must take {wanted}, and need no other argument, but takes {signature}")
