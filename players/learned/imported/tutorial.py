"""The model.pth of the well-known PyTorch snake tutorial, which plays with no need to import it."""

from functools import cache

import numpy as np

from players.explanation import best_output
from players.game.grid import turned
from players.game.rules import RUNNING, new_game, step
from players.game.setup import Setup
from players.learned.imported.conversion import save_of
from players.learned.imported.format import ImportedSave
from players.networks.outside.network import OutsideNetwork
from players.senses.tutorial import SENSES

TUTORIAL_BOARD = Setup("classic", 32, 24)
TUTORIAL_OUTPUTS = ("ahead", "right", "left")

_ASSUMED = "the PyTorch tutorial's model: tutorial senses, ReLU, outputs ahead, right, left."
_PLAYS_BADLY = (
    " It plays badly that way. If it is trained, its inputs or outputs may be in another order: "
    "see `snaketui import`."
)
_TRIAL_GAMES = 6
_ENOUGH_FRUIT = 3  # to end a trial game
_PATIENCE = 120  # moves without fruit: twice the way from corner to corner


def tutorial_save(network: OutsideNetwork) -> ImportedSave:
    save = save_of(network, SENSES.name, TUTORIAL_OUTPUTS, TUTORIAL_BOARD)
    save.assumed = _ASSUMED + _PLAYS_BADLY * _plays_badly(save)
    return save


def _plays_badly(save: ImportedSave) -> bool:
    """Whether it eats under half of the first few fruit. Plain Python, so nothing compiles."""
    (hidden, last), senses = save.architecture.layers(save.weights()), SENSES.new_senses()

    @cache
    def move_for(*inputs: float) -> int:
        units = np.maximum(inputs @ hidden.weights + hidden.biases[0], 0)
        return best_output((units @ last.weights + last.biases[0]).tolist())

    missed = 0
    for seed in range(_TRIAL_GAMES):
        game = new_game(TUTORIAL_BOARD, seed)
        while game.outcome == RUNNING and game.score < _ENOUGH_FRUIT and game.hunger < _PATIENCE:
            SENSES.read(game, senses)
            step(game, turned(game.heading, move_for(*senses.values[: senses.count])), seed)
        missed += _ENOUGH_FRUIT - int(game.score)
    return 2 * missed > _TRIAL_GAMES * _ENOUGH_FRUIT
