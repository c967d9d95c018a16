from knaves.players._model import Model
from knaves.players._network import Network
from knaves.players._worlds import Worlds

class CasualPlayer:
    model: Model
    def __init__(self, model: Model, policy: Network, *, sharpness: float, widest_gap: float) -> None: ...
    def choose_in(self, worlds: Worlds) -> str:
        """Its action at the decision that the worlds were made for, drawn with their random numbers."""
