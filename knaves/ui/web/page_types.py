"""Generates the page's TypeScript types from the dataclasses that go over the wire.

After changing a scene or a frame, run `python -m knaves.ui.web.page_types`. A test fails until then.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from knaves.engine.cards import Card
from knaves.ui.scene import Block
from knaves.ui.web.wire import ClientMessage, Frame

PATH = Path(__file__).with_name("page") / "scene.d.ts"
_HEAD = """\
// biome-ignore-all format: generated
// The dataclasses of ui/scene.py and ui/web/wire.py. Do not edit: run `python -m knaves.ui.web.page_types`.

export type Card = string;
export type Command = string;"""
_SCALARS = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null", Card: "Card"}


def declarations() -> str:
    """The text of `scene.d.ts`: every class that a frame or a client's message can hold."""
    declared: dict[str, str] = {}

    def spelled(kind: Any) -> str:
        origin, parts = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(spelled, parts)))
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin is tuple and parts[-1] is not ...:
            return f"[{', '.join(map(spelled, parts))}]"
        if origin in (Sequence, tuple):
            item = spelled(parts[0])
            return f"({item})[]" if "|" in item else f"{item}[]"
        if origin is Mapping:
            return f"Record<string, {spelled(parts[1])}>"
        if origin is Callable:
            return "Command"
        return _SCALARS.get(kind) or named(kind)

    def named(kind: type) -> str:
        name = kind.__name__
        if issubclass(kind, Enum):
            declared[name] = f"export type {name} = {' | '.join(json.dumps(each.name.lower()) for each in kind)};"
        elif not is_dataclass(kind):
            raise TypeError(f"{name} cannot go over the wire")
        elif name not in declared:
            declared[name], hints = "", get_type_hints(kind)
            lines = "".join(f"  {field.name}: {spelled(hints[field.name])};\n" for field in fields(kind))
            declared[name] = f'export interface {name} {{\n  type: "{name}";\n{lines}}}'
        return name

    for root in (Frame, ClientMessage):
        named(root)
    declared["Block"] = f"export type Block = {spelled(Block)};"
    return "\n\n".join([_HEAD, *(declared[name] for name in sorted(declared))]) + "\n"


if __name__ == "__main__":
    PATH.write_text(declarations(), encoding="utf-8", newline="\n")
