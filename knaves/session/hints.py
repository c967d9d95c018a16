"""What a person at a table is advised on. A window or a question for all may come before their own decision."""

from collections.abc import Sequence

from knaves.engine.view import View
from knaves.matches.match import Match
from knaves.players import Hint, hint
from knaves.session.turn import after_passes


def coming_views(match: Match, seat: int, about_a_card: bool) -> list[View]:
    """The seat's view once those before it have passed, if its turn comes then.

    With `about_a_card`, its view at the card follows, if everybody must first pass for that.
    """
    own_turn = after_passes(match, until=seat)
    if own_turn.to_move != seat or own_turn.deal.standing != match.deal.standing:
        return []
    views = [own_turn.view(seat)]
    if about_a_card and match.deal.turn_rules.pass_action in own_turn.legal_actions():
        at_card = after_passes(own_turn)
        if at_card.to_move == seat and at_card.deal.standing == match.deal.standing:
            views.append(at_card.view(seat))
    return views


def hint_for(views: Sequence[View], pass_action: str) -> Hint:
    """For `coming_views`: advice to pass gives way to advice on the card that follows."""
    advice = hint(views[0])
    return hint(views[-1]) if advice.action == pass_action and len(views) > 1 else advice
