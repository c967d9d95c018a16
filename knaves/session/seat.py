"""One seat at a table: who has it, and what they have decided ahead of their turn."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from knaves.games.turns import TurnRules
from knaves.session.seating import Player


@dataclass
class Seat:
    player: Player
    stand_in: str = ""  # The level of the computer player who has a person's or a bot's seat for now.
    ready: bool = False  # For the next deal.
    premoves: list[str] = field(default_factory=list)  # Each is taken at the first decision that allows it.
    queued_actions: list[str] = field(default_factory=list)  # What is left of the person's last `Act`.

    @property
    def is_played_by_person(self) -> bool:
        return self.player.is_person and not self.stand_in

    @property
    def level(self) -> str:
        return self.stand_in or self.player.level

    @property
    def counted_player(self) -> Player:
        """Who the result is counted against: a person even if they were away, but a bot only if it really played."""
        return self.player if self.player.is_person else self.player._replace(level=self.level)

    def toggle_premove(self, action: str) -> None:
        """A premove replaces any other with the same verb, as only one card can be demanded."""
        verb = action.partition(":")[0]
        others = [premove for premove in self.premoves if premove.partition(":")[0] != verb]
        self.premoves = others if action in self.premoves else [*others, action]

    def take_premove(self, legal: Sequence[str]) -> str | None:
        if premove := next((premove for premove in self.premoves if premove in legal), None):
            self.premoves.remove(premove)
        return premove

    def take_queued(self, legal: Sequence[str], turns: TurnRules) -> str | None:
        """The next queued action, or a pass on the way to it. If neither is legal, the queue is dropped."""
        if self.queued_actions and self.queued_actions[0] in legal:
            return self.queued_actions.pop(0)
        if self.queued_actions and turns.pass_action in legal:
            return turns.pass_action
        self.queued_actions.clear()
        return None

    def hear(self, action: str, turns: TurnRules) -> None:
        """Another player's action may overtake what this person has decided."""
        if action not in turns.minor_actions:
            self.queued_actions.clear()
            self.premoves = [premove for premove in self.premoves if premove != action]

    def forget_decisions(self) -> None:
        self.premoves, self.queued_actions = [], []
