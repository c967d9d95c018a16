"""Typed values from JSON data and back, checked by cattrs from their annotations.

Nothing is coerced: "3" and true are not whole numbers, and a text is not a list. A dataclass, `NamedTuple` or
`TypedDict` is a JSON object, whose unknown fields are ignored. A `Sequence` is read as a tuple, and a date as ISO text.
A `ValueError` from `__post_init__` is reported like a wrong type. cattrs is imported on first use, as that is slow.
"""

from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from knaves.support.errors import NotationError

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")


def structure(data: object, kind: type[T], name: str = "", converter: "Converter | None" = None) -> T:
    """The data as a value of this type. An error names the field, starting from `name`.

    For types that need hooks of their own, pass a `knaves.support.converter.strict_converter()` that has them.

    >>> structure({"Anna": [1, 2]}, dict[str, tuple[int, ...]])
    {'Anna': (1, 2)}
    >>> structure({"Anna": [1, "2"]}, dict[str, tuple[int, ...]], "scores")
    Traceback (most recent call last):
    knaves.support.errors.NotationError: scores['Anna'][1]: '2' is not a whole number
    """
    from cattrs import BaseValidationError

    from knaves.support.converter import first_problem

    try:
        return (converter or _shared_converter()).structure(data, kind)
    except (BaseValidationError, ValueError, TypeError, KeyError, RecursionError) as error:
        raise NotationError(first_problem(error, name)) from None


def unstructure(value: object) -> Any:
    """The value in JSON's types, as `structure` reads it.

    >>> unstructure({"Anna": (1, 2)})
    {'Anna': [1, 2]}
    """
    return _shared_converter().unstructure(value)


@cache
def _shared_converter() -> "Converter":
    from knaves.support.converter import strict_converter

    return strict_converter()
