"""The strict cattrs converter behind `knaves.support.structure`. Importing this module imports cattrs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import is_dataclass
from datetime import date
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, is_typeddict

from cattrs import Converter, transform_error
from cattrs.cols import (
    is_namedtuple,
    list_structure_factory,
    mapping_structure_factory,
    namedtuple_dict_structure_factory,
    namedtuple_dict_unstructure_factory,
)
from cattrs.gen import make_dict_structure_fn, typeddicts

from knaves.support.text import printable, quoted

Hook = Callable[[Any, Any], Any]

_TYPE_NAMES = {
    int: "a whole number",
    bool: "true or false",
    str: "text",
    list: "a list",
    dict: "an object",
    NoneType: "null",
}


def strict_converter() -> Converter:
    """A new converter that changes no value's type to make it fit. Register further hooks on it as needed."""
    lists: dict[type, Callable[[Any], Any]] = {Sequence: list, tuple: list}
    converter = Converter(unstruct_collection_overrides=lists)
    for scalar in (int, bool, str):
        converter.register_structure_hook(scalar, _scalar)
    converter.register_structure_hook(float, _finite_number)
    converter.register_structure_hook(date, lambda value, _: date.fromisoformat(_exactly(value, str)))
    converter.register_unstructure_hook(date, date.isoformat)
    converter.register_unstructure_hook_factory(is_namedtuple, namedtuple_dict_unstructure_factory)

    def register(applies: Callable[[Any], bool], json_type: type, factory: Callable[[Any, Converter], Hook]) -> None:
        """By itself, cattrs would take a text for a list of letters, or a list of pairs for an object."""

        def checking_factory(kind: Any) -> Hook:
            hook = factory(kind, converter)
            return lambda value, _: hook(_exactly(value, json_type), kind)

        converter.register_structure_hook_factory(applies, checking_factory)

    register(_is_one_of(list), list, list_structure_factory)
    register(_is_one_of(tuple, Sequence), list, _tuple_factory)
    register(_is_one_of(dict, Mapping), dict, mapping_structure_factory)
    register(is_dataclass, dict, make_dict_structure_fn)
    register(is_typeddict, dict, typeddicts.make_dict_structure_fn)
    register(is_namedtuple, dict, namedtuple_dict_structure_factory)
    converter.register_structure_hook_func(_is_one_of(Literal), _literal)
    converter.register_structure_hook_func(_is_scalar_union, _one_of_scalars)
    converter.register_structure_hook_func(_is_optional, lambda value, kind: _optional(value, kind, converter))
    return converter


def first_problem(error: Exception, name: str) -> str:
    """Which field is wrong and why. `name` is what the whole value is called."""
    problem, _, path = transform_error(error, "", _describe)[0].partition("\0 @ ")
    place = (name + path).removeprefix(".")
    return printable(f"{place[:200]}: {problem}" if place else problem)


def _describe(error: BaseException, _: type | None) -> str:
    """Ends with a NUL, which parts it from the path that cattrs appends."""
    return f"{'it is missing' if isinstance(error, KeyError) else printable(str(error))}\0"


def _is_one_of(*origins: object) -> Callable[[Any], bool]:
    return lambda kind: (get_origin(kind) or kind) in origins


def _is_optional(kind: Any) -> bool:
    return get_origin(kind) in (Union, UnionType) and len(get_args(kind)) == 2 and NoneType in get_args(kind)


def _optional(value: object, kind: Any, converter: Converter) -> Any:
    (present,) = set(get_args(kind)) - {NoneType}
    return None if value is None else converter.structure(value, present)


def _is_scalar_union(kind: Any) -> bool:
    return get_origin(kind) in (Union, UnionType) and set(get_args(kind)) <= {str, int, bool, float, NoneType}


def _one_of_scalars(value: object, kind: Any) -> object:
    kinds = get_args(kind)
    if type(value) in kinds and type(value) is not float:
        return value
    if float in kinds:
        return _finite_number(value, float)
    raise TypeError(f"{quoted(value)} is not {' or '.join(_TYPE_NAMES[each] for each in kinds)}")


def _scalar(value: object, kind: Any) -> object:
    """Also for a subclass, such as an `IntEnum`, which is made from the plain value."""
    return kind(_exactly(value, next(base for base in (bool, int, str) if issubclass(kind, base))))


def _exactly(value: Any, kind: type) -> Any:
    """A tuple counts as a list, since JSON writes it as one."""
    if type(value) is not kind and not (kind is list and type(value) is tuple):
        raise TypeError(f"{quoted(value)} is not {_TYPE_NAMES[kind]}")
    return value


def _finite_number(value: Any, _: type) -> float:
    if type(value) not in (int, float) or not abs(value) < 1e300:
        raise TypeError(f"{quoted(value)} is not a number")
    return float(value)


def _literal(value: object, kind: Any) -> object:
    if not any(type(value) is type(choice) and value == choice for choice in get_args(kind)):
        raise ValueError(f"{quoted(value)} is not one of {', '.join(map(repr, get_args(kind)))}")
    return value


def _tuple_factory(kind: Any, converter: Converter) -> Hook:
    parts = get_args(kind) or (Any, ...)
    if get_origin(kind) is Sequence or parts[-1] is ...:
        as_list = list_structure_factory(list[parts[0]], converter)  # type: ignore[valid-type]
        return lambda value, _: tuple(as_list(value, kind))

    def fixed_length(value: list[Any], _: Any) -> tuple[Any, ...]:
        if len(value) != len(parts):
            raise ValueError(f"it must have {len(parts)} items, not {len(value)}")
        return tuple(map(converter.structure, value, parts))

    return fixed_length
