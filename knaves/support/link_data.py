"""JSON as text that fits in a link: compressed with zlib, whose checksum shows a link that was cut short, in base64."""

import base64
import json
import re
import zlib
from collections.abc import Mapping
from typing import Any

from knaves.support.encoding import decode_text
from knaves.support.errors import NotationError
from knaves.support.jsontext import parse_json
from knaves.support.language import gettext

LINK_FORMAT = 1
LARGEST_CONTENT = 2**18  # In bytes, once it is unpacked.


def pack_link(fields: Mapping[str, Any]) -> str:
    """Only letters, digits, `-` and `_`, which no chat program changes.

    >>> unpack_link(pack_link({"seat": 2}))
    {'seat': 2}
    """
    text = json.dumps({"format": LINK_FORMAT, **fields}, separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpack_link(packed: str) -> dict[str, Any]:
    """Whatever follows the data is ignored, such as the full stop of the sentence in which the link was sent."""
    letters, name = re.split(r"[^\w-]", packed, maxsplit=1, flags=re.ASCII)[0], gettext("the link")
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(letters + "=="), LARGEST_CONTENT + 1)
    except (ValueError, zlib.error):
        content = b""
    if len(content) > LARGEST_CONTENT:
        raise NotationError(gettext("the link holds too much: the limit is {size} KB", size=LARGEST_CONTENT >> 10))
    fields = parse_json(decode_text(content, name), name) if content and unpacker.eof else None
    if not isinstance(fields, dict) or not isinstance(version := fields.pop("format", None), int):
        raise NotationError(gettext("the link is damaged or cut short: ask for it again, and copy all of it"))
    if version > LINK_FORMAT:
        raise NotationError(gettext("the link was made by a newer version of knaves"))
    return fields
