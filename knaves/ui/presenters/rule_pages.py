"""Each game's rules in short, with the house rules in force. The aim comes first."""

from knaves.engine.cards import DECK
from knaves.engine.options import Rules
from knaves.games.knaves import REVOKE_PENALTY, KnavesRules
from knaves.games.knight import KnightRules
from knaves.games.toepen import HAND_SIZE, ToepenRules
from knaves.support.language import N_, gettext, ngettext, pgettext
from knaves.ui.presenters.rule_words import KNIGHT_RULES
from knaves.ui.presenters.wording import jack_costs
from knaves.ui.scene import Block, Text

_TURNED_UP_JACK = {
    "aside": N_("A turned-up jack costs nobody anything."),
    "no_trump": N_("A turned-up jack makes the deal no-trump."),
    "last_trick": N_("A turned-up jack costs the winner of the last trick its penalty."),
}
_POVERTY = {
    False: N_("Not played at this table: a player on their last life plays like any other."),
    True: N_(
        "A player with one life left after the exchanges is poor. The stake is then 2, and the first poor player "
        "leads. The others stay, or fold and lose 1; the poor cannot fold at that point."
    ),
}
_JACK_FINISH = {
    "double": N_("If a jack wins the fourth trick and its owner is still in, the others lose twice the stake."),
    "life_back": N_("If a jack wins the fourth trick and its owner is still in, they get one lost life back."),
}


def _section(heading: str, *sentences: str) -> Text:
    return Text(" ".join(filter(None, sentences)), heading=heading)


def _deal_limit(rules: Rules) -> str:
    if rules.max_deals == Rules().max_deals:
        return ""
    return ngettext(
        "After {count} deal the best standing wins.", "After {count} deals the best standing wins.", rules.max_deals
    )


def knaves_rules(rules: KnavesRules, hand_size: int) -> list[Block]:
    aim = gettext(
        "A trick is worth +1, less every jack in it: {costs}. Deal points join the totals after the last trick. Once "
        "anyone has {target}, the highest total wins.",
        costs=jack_costs(rules.jacks),
        target=rules.target,
    )
    play = gettext(
        "Follow suit if you can; if not, play any card. The highest trump wins, or else the highest card of the suit "
        "led, ace high. The winner leads next."
    )
    unseen = len(DECK) - rules.seats * hand_size - 1
    deal = _section(
        gettext("The deal"),
        gettext("Each player gets {size} cards, and the next is turned up for trump.", size=hand_size),
        gettext("The other {unseen} stay unseen, with any jacks among them.", unseen=unseen) if unseen else "",
        gettext(_TURNED_UP_JACK[rules.indicator_jack]),
        gettext("A suit that was trump in the deal before makes the deal no-trump.") if rules.repeat_no_trump else "",
    )
    return [
        _section(gettext("The aim"), aim, _deal_limit(rules)),
        _section(pgettext("heading of the rules", "Play"), play),
        deal,
        *(_table_penalties(rules) if rules.table_penalties else []),
    ]


def _table_penalties(rules: KnavesRules) -> list[Text]:
    revoke = gettext(
        "Not following suit when you could is a revoke. Correcting it before the trick is gathered is free. After that "
        "a rival may call it, which costs the revoker {cost}.",
        cost=REVOKE_PENALTY,
    )
    wrong_call = N_("A wrong call costs {cost}.") if rules.wrong_call else N_("A wrong call costs nothing.")
    too_late = gettext("Once the next trick starts it is too late.")
    shown = gettext(
        "A card let slip lies face up. From its owner's next turn on, a rival may demand it, and it must then be "
        "played, unless that would be a revoke."
    )
    return [
        _section(gettext("Revokes"), revoke, gettext(wrong_call, cost=rules.wrong_call), too_late),
        _section(gettext("Shown cards"), shown),
    ]


def toepen_rules(rules: ToepenRules) -> list[Block]:
    aim = gettext("Only the fourth trick counts: everyone else who is still in loses the stake in lives.")
    end = (
        gettext("Whoever has lost {lives} is out, and the last player left wins.", lives=rules.lives)
        if rules.elimination
        else gettext("The match ends when anyone has lost {lives}, and the others win.", lives=rules.lives)
    )
    play = gettext(
        "Each of the {players} players gets four cards. They rank 10 9 8 7 A K Q J from high to low, with no trump. "
        "Follow suit if you can. The highest card of the suit led wins, and leads next.",
        players=rules.players,
    )
    when = (
        gettext("Just before you play a card you may knock, which raises the stake by 1.")
        if rules.knocking == "own_turn"
        else gettext("Before each lead and after each card you may knock, which raises the stake by 1.")
    )
    knocking = gettext(
        "The others stay, or fold and lose the old stake. Nobody knocks twice in a row, or for more lives than they "
        "have. A folded player's card stays in the trick, and can win it."
    )
    signals = gettext("Three or four tens are announced by themselves. Three or four jacks may be signalled.")
    finish = _JACK_FINISH.get(rules.jack_finish)
    return [
        _section(gettext("The aim"), aim, end, _deal_limit(rules)),
        _section(pgettext("heading of the rules", "Play"), play),
        _section(gettext("Exchange (vuile was)"), *_exchange(rules)),
        _section(gettext("Knocking (toepen)"), when, knocking),
        _section(gettext("Poverty (armoede)"), gettext(_POVERTY[rules.poverty])),
        *([_section(gettext("Winning with a jack"), gettext(finish))] if finish else []),
        _section(gettext("Signalling"), signals),
    ]


def _exchange(rules: ToepenRules) -> list[str]:
    earned = (
        gettext(
            "A hand of only J, Q, K and A, or three of those and a 7, is dirty laundry, and has earned a new one; any "
            "other may bluff."
        )
        if rules.laundry == "seven"
        else gettext("A hand of only J, Q, K and A is dirty laundry, and has earned a new one; any other may bluff.")
    )
    challenge = gettext(
        "A challenge shows the discards, and costs the bluffer a life, or the challenger if they were honest."
    )
    if rules.players * HAND_SIZE < len(rules.cards()):
        return [earned, challenge]
    if rules.elimination:
        wait = N_("With {players} players in, no stock is left, so nobody exchanges until someone is out.")
        return [gettext(wait, players=rules.players), earned, challenge]
    return [gettext("With {players} players no stock is left, so nobody exchanges.", players=rules.players)]


def knight_rules(rules: KnightRules) -> list[Block]:
    aim = gettext(
        "Whoever goes out scores the other hand: king 25, ace 15, queen and jack 10, the rest their rank. The first to "
        "{target} takes a game, and the match is the best of {games}.",
        target=rules.target,
        games=rules.games,
    )
    if rules.rush:
        turn = gettext("Play a card of the top card's colour.")
        wild = gettext("An ace goes on anything and names a colour.")
    else:
        turn = gettext(
            "Play a card that matches the top one in rank, suit or colour, and declare which. Lay it down bare and you "
            "pick up the whole pile."
        )
        wild = gettext(
            "An ace goes on anything and names a suit, colour or rank for the next card. A jack fixes the type of "
            "match until the next J, Q, K or A: J♥ suit, J♦ colour, J♣ rank, J♠ your choice."
        )
    draw = gettext("If you can play, you must. If not, draw one card, and play if you then can.")
    royals = gettext("A king skips the other player's turn, and a queen makes them draw two.")
    deck = gettext(
        "It has {cards}. When the stock runs out, the pile is shuffled into a new one.",
        cards=gettext(KNIGHT_RULES["deck"].values[rules.deck]),
    )
    return [
        _section(gettext("The aim"), aim, _deal_limit(rules)),
        _section(gettext("A turn"), turn, draw),
        _section(gettext("Special cards"), royals, wild),
        _section(gettext("The deck"), deck),
    ]
