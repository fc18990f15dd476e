"""The `lanes` senses: what each move leaves in reach, and whether it obeys one-way streets."""

from players.game.board import block_corner
from players.game.grid import MOVES, follows_lane, turned
from players.game.rules import Game
from players.game.setup import Setup
from players.jit.kernels import jitable
from players.senses import reach
from players.senses.sense_set import Senses, SenseSet


@jitable
def read(game: Game, senses: Senses) -> None:
    reach.read_all_but_fourth(game, senses)
    for move in range(MOVES):
        in_lane = follows_lane(game.head, turned(game.heading, move))
        senses.values[move * reach.PER_MOVE + reach.FOURTH] = senses.outlook.safe[move] * in_lane


def caveat(setup: Setup) -> str | None:
    if block_corner(setup.board) in ((0, 0), (1, 1)):
        return None
    return "its one-way lanes work only on a board of whole 2x2 blocks, such as one with even sides"


SENSES = SenseSet(
    "lanes",
    "what each move leaves in reach, and one-way streets",
    reach.inputs_with(("lane", "1 if the move follows the one-way streets")),
    read,
    reach.draw,
    caveat,
    move_inputs=reach.MOVE_INPUTS,
)
