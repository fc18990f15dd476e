"""The `streets` senses: `lanes` for odd sides too, and the way along them to the fruit."""

from players.game.grid import MOVES
from players.game.overlay import Overlay, Shape
from players.game.rules import GameState
from players.game.setup import Setup
from players.jit.kernels import jitable
from players.senses import lanes, reach
from players.senses.sense_set import Input, Senses, SenseSet, for_each_move, saying
from players.senses.street_map import follows_street, route_from_head, survey

_LIKE_LANES = reach.inputs_with(lanes.lane_input(follows_street))
_FIRST_ROUTE = len(_LIKE_LANES)


@jitable
def read(game: GameState, senses: Senses) -> None:
    reach.read_all_but_fourth(game, senses)
    survey(game, senses.streets)
    for move in range(MOVES):
        senses.values[move * reach.PER_MOVE + reach.FOURTH] = senses.streets.in_lane[move]
        senses.values[_FIRST_ROUTE + move] = senses.streets.on_route[move]


def caveat(setup: Setup) -> str | None:
    if setup.walls and lanes.caveat(setup):
        return "its one-way lanes work only in a maze of whole 2x2 blocks"
    return None


def _show_route(game: GameState, senses: Senses, move: int) -> list[Overlay]:
    return [Overlay(Shape.FOCUS, "shortest way", route_from_head(game, senses.streets))]


_ROUTE = Input(
    "route",
    "1 if the move starts a shortest way along the lanes to the fruit, ignoring the body",
    says=saying("it is the shortest way along the lanes", "it is a longer way along the lanes"),
    show=_show_route,
)
SENSES = SenseSet(
    "streets",
    "what each move leaves in reach, one-way lanes for any size, and the way along them",
    (*_LIKE_LANES, *for_each_move(_ROUTE)),
    read,
    caveat=caveat,
    move_inputs=tuple((*own, _FIRST_ROUTE + move) for move, own in enumerate(reach.MOVE_INPUTS)),
)
