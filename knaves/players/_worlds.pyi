from knaves.engine.standing import Standing
from knaves.engine.view import View
from knaves.players._model import Model
from knaves.players.settings import Assumptions, Inference, Networks

WORK_UNIT: int

class Worlds:
    """The worlds of one decision. `work` is all that has been spent on them: WORK_UNIT for each evaluation."""

    work: int
    def __init__(
        self,
        model: Model,
        networks: Networks,
        opening: Standing,
        view: View,
        assumptions: Assumptions,
        inference: Inference,
        seed: int,
    ) -> None: ...
