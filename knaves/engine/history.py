"""A persistent linked list, for the past deals of a match. Appending and copying take constant time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar, overload

Item = TypeVar("Item")


class History(Sequence[Item]):
    """An immutable sequence that shares all but its last item with the one it grew from. Recent items are quickest."""

    __slots__ = ("_before", "_last", "_length")
    _before: "History[Item]"
    _last: Item

    def __init__(self) -> None:
        self._length = 0

    def then(self, item: Item) -> "History[Item]":
        longer: History[Item] = History()
        longer._before, longer._last, longer._length = self, item, self._length + 1
        return longer

    def first(self, length: int) -> "History[Item]":
        while self._length > length:
            self = self._before
        return self

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[Item]:
        while self._length:
            yield self._last
            self = self._before

    def __iter__(self) -> Iterator[Item]:
        return iter(self[:])

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Item, ...]: ...
    def __getitem__(self, index: int | slice) -> Item | tuple[Item, ...]:
        if isinstance(index, int):
            return self.first(range(self._length)[index] + 1)._last
        places = range(self._length)[index]
        start = min(places[0], places[-1]) if places else self._length
        newest_first = list(islice(reversed(self), self._length - start))
        return tuple([newest_first[self._length - 1 - place] for place in places])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, History) or other._length != self._length:
            return False
        while self is not other and self._length:
            if self._last != other._last:
                return False
            self, other = self._before, other._before
        return True

    def __hash__(self) -> int:
        return self._length

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickled as a flat tuple. Otherwise pickle would recurse once for each item.
        return history_of, (self[:],)


def history_of(items: Iterable[Item]) -> History[Item]:
    history: History[Item] = History()
    for item in items:
        history = history.then(item)
    return history
