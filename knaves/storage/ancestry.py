"""Tells whether one copy of a save was played on from another, so that an import need not keep both.

A revision is `WRITER-COUNT`: the writer is drawn afresh each time a save is opened, and counts its writes. A save's
ancestry has the last count of every writer that it has passed through. A revision of release 0.2.0 has no count.
"""

from collections.abc import Mapping

Ancestry = Mapping[str, int]


def _parts(revision: str) -> tuple[str, int]:
    writer, _, count = revision.partition("-")
    return (writer, int(count)) if count.isdecimal() and len(count) < 19 else (revision, 0)


def with_revision(ancestry: Ancestry, revision: str) -> dict[str, int]:
    """The ancestry of whatever follows this revision."""
    return dict([*ancestry.items(), _parts(revision)] if revision else ancestry)


def includes(ancestry: Ancestry, revision: str) -> bool:
    """Whether play went through this revision.

    >>> ancestry = with_revision({}, "a1-5")
    >>> [includes(ancestry, revision) for revision in ("a1-4", "a1-5", "a1-6", "b2-1")]
    [True, True, False, False]
    """
    writer, count = _parts(revision)
    return ancestry.get(writer, -1) >= count
