"""A game in progress as a checkpoint holds it."""

from itertools import pairwise
from typing import Annotated, Self

from msgspec import Meta, Struct

from players.game import rules
from players.game.grid import DIRECTION_LETTERS, MAX_TILES, Point, direction_to, point_of, tile_at
from players.game.setup import Setup
from players.game.tile_sets import holds
from players.learned.save import Count


class SavedPosition(Struct, frozen=True):
    tail: Point
    body: Annotated[str, Meta(pattern=r"^[URDL]*\Z", max_length=MAX_TILES)]  # from tail to head
    heading: Annotated[int, Meta(ge=0, le=3)]
    fruit: Point
    hunger: Count
    moves: Count

    @classmethod
    def of(cls, game: rules.GameState) -> Self:
        tiles = rules.body_of(game)[::-1].tolist()
        return cls(
            point_of(tiles[0]),
            "".join(DIRECTION_LETTERS[direction_to(*pair)] for pair in pairwise(tiles)),
            int(game.heading),
            point_of(game.fruit),
            int(game.hunger),
            int(game.moves),
        )

    def game(self, setup: Setup) -> rules.GameState:
        """The snake is grown by the rules themselves, so only a legal one comes out."""
        game = rules.new_game(setup, 0)
        start_tile, start_length = game.start_body[0], game.start_length
        game.start_body[0], game.start_length = _tile_on(setup, self.tail), 1
        rules.restart(game, 0)
        for direction in map(DIRECTION_LETTERS.index, self.body):
            _feed(game, rules.next_tile(game, direction))
            rules.move(game, direction)
        _feed(game, _tile_on(setup, self.fruit))
        game.start_body[0], game.start_length = start_tile, start_length
        game.score = game.length - start_length
        if game.score < 0 or (self.body and self.heading != game.heading):
            raise ValueError("the snake in the game in progress is too short or faces aside")
        game.heading, game.hunger, game.moves = self.heading, self.hunger, self.moves
        return game


def _tile_on(setup: Setup, point: Point) -> int:
    x, y = point
    if not (
        0 <= x < setup.width and 0 <= y < setup.height and holds(setup.board.floor, tile_at(x, y))
    ):
        raise ValueError("the game in progress is not on the board's floor")
    return tile_at(x, y)


def _feed(game: rules.GameState, tile: int) -> None:
    if not rules.is_free(game, tile):
        raise ValueError("the game in progress has its body or fruit on a tile that is not free")
    rules.place_fruit(game, tile)
