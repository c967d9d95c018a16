"""Packages that only the optional extras install."""

from importlib import import_module
from types import ModuleType

from knaves.errors import KnavesError


class MissingExtraError(KnavesError, ImportError):
    """An optional extra is needed and is not installed."""


def import_extra(module: str, *, extra: str, purpose: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError as error:
        message = f"{purpose} needs the extra '{extra}': in the checkout of knaves, run pip install '.[{extra}]'"
        raise MissingExtraError(message, name=module) from error
