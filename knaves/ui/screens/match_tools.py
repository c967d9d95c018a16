"""The buttons and dialogs that every match has, whatever its game and phase."""

from functools import partial

from knaves.ui.dialogs import confirm, leave_button, window_buttons
from knaves.ui.presenters.presenter import Question
from knaves.ui.scene import Button
from knaves.ui.screens.match_seat_screen import MatchSeatScreen
from knaves.ui.screens.reference import next_deal_button, reference_tools
from knaves.ui.screens.review import ReviewScreen
from knaves.ui.screens.summary import SummaryScreen


def match_tools(screen: MatchSeatScreen) -> list[Button]:
    presenter = screen.presenter
    return [
        Button("hint", "Hint", "H", screen.hint, enabled=presenter.my_turn),
        _undo_button(screen),
        *presenter.tools(),
        *reference_tools(screen, _keys(screen)),
        *window_buttons(screen.app),
        Button("restart", "Restart", "A", partial(_ask_afresh, screen, same_cards=True)),
        Button("new_match", "New match", "N", partial(_ask_afresh, screen, same_cards=False), "new"),
        leave_button(screen.app),
        presenter.refused("next_deal", "Next deal", "C", f"The {_next_deal_bar(screen)}.", hidden=True),
    ]


def match_question(screen: MatchSeatScreen) -> Question:
    """The presenter's, unless the deal or the match is over, or the person is out."""
    session, presenter = screen.session, screen.presenter
    review = [Button("review", "Review", "R", partial(_review, screen))]
    if session.match.winners:
        result = presenter.result() + (" (Undo was used.)" if session.used_undo else "")
        again = Button("new_match", "New match", "N", partial(_start_afresh, screen, same_cards=False), "new")
        return Question(
            result,
            [*review, Button("summary", "Summary", "Y", partial(_summarise, screen)), again, leave_button(screen.app)],
        )
    if presenter.is_out():
        return _onlooker_question(screen, review)
    if session.view.to_move is None:
        return Question(f"Deal {session.view.deal_number} is over.", [next_deal_button(screen), *review])
    return presenter.question()


def _onlooker_question(screen: MatchSeatScreen, review: list[Button]) -> Question:
    watch = Button("watch", "Watch", "W", screen.watch)
    skip = Button("skip", "Skip to the result", "T", screen.skip_to_result, "skip")
    if screen.skipping:
        return Question(f"Playing on to the result: deal {screen.session.view.deal_number}...")
    if screen.watching or screen.session.view.to_move is not None:
        return Question("You are out, and watching.", [skip])
    return Question("You are out.", [watch, skip, next_deal_button(screen), *review])


def _review(screen: MatchSeatScreen) -> None:
    session = screen.session
    screen.app.push(ReviewScreen(screen.app, session.match, session.view.deal_number, screen.names))


def _summarise(screen: MatchSeatScreen) -> None:
    screen.app.push(SummaryScreen(screen.app, screen.session.match, screen.names))


def _next_deal_bar(screen: MatchSeatScreen) -> str:
    return "match is over" if screen.session.match.winners else "deal is not over yet"


def _undo_button(screen: MatchSeatScreen) -> Button:
    session = screen.session
    if not session.has_undo:
        return screen.presenter.refused(
            "undo", "Undo", "U", f"A match of {session.match.game.title} has no undo.", hidden=True
        )
    command = screen.undo if session.can_undo else partial(screen.refuse, "There is nothing to undo.")
    return Button("undo", "Undo", "U", command, also=("Ctrl+Z",), enabled=session.can_undo)


def _keys(screen: MatchSeatScreen) -> dict[str, str]:
    presenter = screen.presenter
    return {
        "H, C": "ask for a hint; start the next deal",
        **({"L": "see the last trick again"} if presenter.reviewable else {}),
        "R, Y": "review a finished deal; sum up a finished match",
        **({"U or Ctrl+Z": "take back your last action"} if screen.session.has_undo else {}),
        "A, N": "restart with the same cards; a new match",
        "X": "leave; the menu offers to continue",
    }


def _ask_afresh(screen: MatchSeatScreen, same_cards: bool) -> None:
    if screen.session.match.winners:
        _start_afresh(screen, same_cards)
        return
    title, what = ("Restart", "the same cards from the first deal") if same_cards else ("New match", "fresh cards")
    question = f"Start again with {what}? This match will be lost."
    confirm(screen.app, title, question, partial(_start_afresh, screen, same_cards))


def _start_afresh(screen: MatchSeatScreen, same_cards: bool) -> None:
    screen.app.replace(type(screen)(screen.app, screen.session.afresh(same_cards)))
