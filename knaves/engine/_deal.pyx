"""One deal as Python sees it: an engine's state, with its log turned into events. `_deal.pyi` documents it."""

from sys import intern

from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SetItem
from libc.stdint cimport uint8_t
from libc.string cimport strcmp

from knaves.engine._rules cimport (
    CHANCE,
    MAX_LEGAL,
    Standing,
    card_tuple,
    hand_tuple,
    number_tuple,
    read_cards,
    read_standing,
)
from knaves.engine.bits cimport bit, count
from knaves.engine.cards cimport DECK_SIZE, TWO, CardSet, card_action
from knaves.engine.log cimport NO_ACTION, NOBODY, Entry, announce
from knaves.engine.seeded cimport LABELS_SIZE, shuffle_by
from knaves.engine.tricks cimport MAX_SEATS, NO_SUIT

from knaves.engine import standing as plain
from knaves.engine.cards import DECK
from knaves.engine.events import Event, is_cut_short
from knaves.engine.shuffle import shuffled


cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void* instance)

cdef dict WORDS = {}  # by the address of a string literal
cdef object new_tuple = tuple.__new__
# Most events are a plain card being played. They are made once here, and all matches share them.
cdef tuple PLAYS = tuple([Event("play", seat, card, (card,)) for seat in range(MAX_SEATS) for card in DECK])


cdef str word(const char* literal):
    if not literal:
        return ""
    found = WORDS.get(<size_t>literal)
    if found is None:
        found = WORDS[<size_t>literal] = intern(literal.decode("ascii"))
    return found


cdef inline object uncollected(items):
    """Hides a tuple that cannot be in a cycle from the garbage collector, which would rescan a long match often."""
    PyObject_GC_UnTrack(<void*>items)
    return items


cdef inline bint is_plain_play(const Entry* entry) noexcept:
    if entry.card_count != 1 or entry.value_count or entry.text or entry.seat == NOBODY:
        return False
    return entry.action == card_action(entry.cards[0]) and strcmp(entry.kind, b"play") == 0


cdef object event_of(const Entry* entry, Engine engine):
    if is_plain_play(entry):
        return PLAYS[entry.seat * DECK_SIZE + entry.action]
    cdef tuple fields = (
        word(entry.kind),
        None if entry.seat == NOBODY else entry.seat,
        "" if entry.action == NO_ACTION else engine.actions[entry.action],
        uncollected(card_tuple(entry.cards, entry.card_count)),
        number_tuple(entry.values, entry.value_count),
        word(entry.text),
        entry.is_private,
    )
    return uncollected(new_tuple(Event, fields))


cdef object standing_of(const Standing* standing, int seats):
    return plain.Standing(
        standing.deal_number,
        standing.dealer,
        number_tuple(standing.scores, seats),
        number_tuple(standing.games_won, seats),
        None if standing.previous_trump == NO_SUIT else standing.previous_trump,
        tuple([seat for seat in range(seats) if standing.winners >> seat & 1]),
    )


def seeded_deal(Engine engine not None, standing, seed):
    cdef uint8_t cards[DECK_SIZE]
    cdef uint8_t order[DECK_SIZE]
    cdef bytes labels = f"{seed} deal {standing.deal_number}".encode()
    cdef int seat, place, first, dealer = standing.dealer, seats = engine.seats, dealt = seats * engine.hand_size
    cdef list hands = []
    if len(labels) > LABELS_SIZE or not 0 <= dealer < seats:
        raise ValueError("the seed is too long, or the dealer has no seat")
    shuffle_by(labels, len(labels), cards, read_cards(engine.rules.cards(), cards), order)
    for seat in range(seats):
        first = (seat + seats - dealer - 1) % seats
        for place in range(engine.hand_size):
            cards[place] = order[first + place * seats]
        hands.append(card_tuple(cards, engine.hand_size))
    return plain.Layout(tuple(hands), card_tuple(order + dealt, engine.deck_size - dealt))


cdef class LoggedDeal:
    def __cinit__(self, Engine engine not None, *arguments, **keywords):
        self.engine = engine

    def __init__(self, Engine engine not None, standing, layout, seed):
        cdef Standing opening
        cdef CardSet hands[MAX_SEATS]
        cdef uint8_t cards[DECK_SIZE]
        cdef Log log
        cdef int seat, place
        self.standing, self.layout, self.seed, self.events = standing, layout, seed, []
        read_standing(standing, &opening)
        for seat in range(engine.seats):
            hands[seat] = 0
            for place in range(read_cards(layout.hands[seat], cards)):
                hands[seat] |= bit(cards[place])
        log.size = 0
        engine.start_with(&self.state, &opening, hands, cards, read_cards(layout.stock, cards), &log)
        self._keep(&log)

    @property
    def to_move(self):
        return None if self.state.to_move == NOBODY else self.state.to_move

    @property
    def phase(self):
        return "over" if self.state.to_move == NOBODY else self.engine.phases[self.state.phase]

    @property
    def scores(self):
        return number_tuple(self.state.standing.scores, self.engine.seats)

    @property
    def points(self):
        return number_tuple(self.state.points, self.engine.seats)

    @property
    def hands(self):
        return tuple([self.state.hands[seat] for seat in range(self.engine.seats)])

    @property
    def winner(self):
        for event in reversed(self.events if self.outcome is not None else ()):
            if event.kind == "deal_over":
                return event.seat

    @property
    def was_cut_short(self):
        return self.outcome is not None and is_cut_short(self.events)

    @property
    def legal(self):
        return self.legal_spellings()

    cdef tuple legal_spellings(self):
        cdef int actions[MAX_LEGAL]
        cdef int place, size
        cdef tuple legal = self._legal
        if legal is None:
            size = 0 if self.state.to_move == NOBODY else self.engine.legal(&self.state, actions)
            assert size <= MAX_LEGAL and (size > 0) == (self.state.to_move != NOBODY)
            legal = PyTuple_New(size)
            for place in range(size):
                name = self.engine.actions[actions[place]]
                Py_INCREF(name)
                PyTuple_SetItem(legal, place, name)
            self._legal = legal
        return legal

    def hand(self, int seat):
        return hand_tuple(self.state.hands[range(self.engine.seats).index(seat)], self.engine.lowest_rank)

    def take(self, action):
        return self.take_if_legal(action)

    cdef bint take_if_legal(self, action) except -1:
        cdef int actions[MAX_LEGAL]
        cdef int place, wanted
        if self.state.to_move == NOBODY or not isinstance(action, str):
            return False
        wanted = self.engine.action_numbers.get(action, NO_ACTION)
        for place in range(self.engine.legal(&self.state, actions)):
            if actions[place] == wanted:
                self._take(wanted)
                return True
        return False

    def settle(self, points, winner):
        cdef Log log
        cdef int seat
        if len(points) != self.engine.seats or winner not in (None, *range(self.engine.seats)):
            raise ValueError("a result has points for each seat, and its winner is one of them")
        for seat in range(self.engine.seats):
            self.state.points[seat] = points[seat]
        if self.outcome is not None:
            del self.events[[event.kind for event in self.events].index("deal_over") :]
        read_standing(self.standing, &self.state.standing)
        log.size = 0
        self._legal = None
        announce(&log, b"result", NOBODY)
        self.engine.settle(&self.state, NOBODY if winner is None else winner, &log)
        self._keep(&log)

    def seen_by(self, seat):
        seen = [event for event in self.events if not (<tuple>event)[6] or (<tuple>event)[1] == seat]
        return uncollected(tuple(seen))

    def table(self, int seat):
        cdef dict fields = self.engine.describe(&self.state, range(self.engine.seats).index(seat))
        fields.update(
            rules=self.engine.rules,
            seat=seat,
            to_move=self.to_move,
            phase=self.phase,
            deal_number=self.standing.deal_number,
            dealer=self.standing.dealer,
            scores=self.scores,
            winners=self.outcome.winners if self.outcome else (),
            hand=hand_tuple(self.state.hands[seat], self.engine.lowest_rank),
            hand_sizes=tuple([count(self.state.hands[other]) for other in range(self.engine.seats)]),
            legal=self.legal if seat == self.state.to_move else (),
            deal_events=self.seen_by(seat),
        )
        return fields

    def copy(self):
        cdef LoggedDeal twin = LoggedDeal.__new__(type(self), self.engine)
        twin.state, twin.standing, twin.outcome = self.state, self.standing, self.outcome
        twin.events, twin.layout, twin.seed = self.events[:], self.layout, self.seed
        twin._legal, twin._reshuffles = self._legal, self._reshuffles
        return twin

    cdef void _take(self, int action) except *:
        cdef Log log
        log.size = 0
        self._legal = None
        self.engine.apply(&self.state, action, &log)
        while self.state.to_move == CHANCE:
            self._reshuffle(&log)
        self._keep(&log)

    cdef void _keep(self, const Log* log) except *:
        cdef int place
        for place in range(log.size):
            self.events.append(event_of(&log.entries[place], self.engine))
        if self.state.to_move == NOBODY:
            self.outcome = standing_of(&self.state.standing, self.engine.seats)

    cdef void _reshuffle(self, Log* log) except *:
        """Makes a new stock and stores it in the layout. Cards that the layout lists for it go on top, in order."""
        cdef uint8_t order[DECK_SIZE]
        made, planned, cards = self._reshuffles, self.layout.reshuffles, hand_tuple(self.state.unshuffled, TWO)
        first = [card for card in planned[made] if card in cards] if made < len(planned) else []
        rest = [card for card in cards if card not in first]
        stock = (*first, *shuffled(rest, self.seed, "reshuffle", self.standing.deal_number, made))
        self.layout = self.layout._replace(reshuffles=(*planned[:made], stock, *planned[made + 1 :]))
        self._reshuffles += 1
        read_cards(stock, order)
        self.engine.restock(&self.state, order, log)
