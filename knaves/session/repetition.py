"""When a kept mistake comes back: spaced repetition, with a longer wait after each right answer."""

from datetime import date, timedelta

from knaves.storage import Storage
from knaves.storage.practice import Repetition
from knaves.support.language import gettext, ngettext

WAITS = (1, 3, 7, 21)  # In days. A right answer after the last wait means that the mistake is learnt.


def is_due(repetition: Repetition, today: date) -> bool:
    return repetition.due is not None and repetition.due <= today


def after_answer(repetition: Repetition, right: bool, today: date) -> Repetition:
    """A wrong answer starts the waits again. A right one counts only when the mistake is due.

    >>> after_answer(Repetition(1, date(2031, 2, 3)), True, date(2031, 2, 4))
    Repetition(rights=2, due=datetime.date(2031, 2, 7))
    """
    if not right:
        return Repetition()
    if not is_due(repetition, today):
        return repetition
    rights = repetition.rights
    return Repetition(rights + 1, today + timedelta(WAITS[rights]) if rights < len(WAITS) else None)


def when(repetition: Repetition, today: date) -> str:
    """`due now`, `due in 3 days` or `learnt`."""
    if repetition.due is None:
        return gettext("learnt")
    days = (repetition.due - today).days
    return ngettext("due in {count} day", "due in {count} days", days) if days > 0 else gettext("due now")


def note_answer(storage: Storage, key: str, right: bool, today: date) -> str:
    """Stores when the mistake comes back after this answer, and says so."""
    repetition = after_answer(storage.practice.read().repetitions.get(key, Repetition()), right, today)
    storage.practice.set_repetition(key, repetition)
    if not right:
        return gettext("This mistake stays due until you get it right.")
    if repetition.due is None:
        return gettext("This mistake is learnt.")
    days = (repetition.due - today).days
    return ngettext("This mistake is due in {count} day.", "This mistake is due in {count} days.", days)
