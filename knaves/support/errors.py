"""The exceptions that bad input raises."""


class KnavesError(ValueError):
    """Bad input. The message is one line that names the cause and the place.

    >>> import knaves
    >>> try:
    ...     knaves.solve("toepen T... 9... 8...", threads=0)
    ... except knaves.KnavesError as error:
    ...     print(error)
    the number of threads must be a whole number from 1 to 64, not 0
    """

    # In a record, the deal and the action, from 1. A 0 means the record or the deal as a whole.
    place = (0, 0)
    # For an error in a record, the message without its place.
    cause = ""


class NotationError(KnavesError):
    """Text or data that cannot be read as a card, position, rule, record or pack.

    >>> import knaves
    >>> knaves.solve("toepen T... 9...")
    Traceback (most recent call last):
    knaves.support.errors.NotationError: a position has three hands, not 2
    """


class IllegalActionError(KnavesError):
    """An action that the rules do not allow now. The match is left as it was.

    >>> import knaves
    >>> match = knaves.new_match("toepen", seed=7)
    >>> try:
    ...     match.play("fold")
    ... except knaves.IllegalActionError:
    ...     match.legal_actions()
    ('keep', 'exchange')
    """
