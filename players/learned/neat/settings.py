"""The library's settings, those of the games that genomes play, and the recipes."""

from typing import Annotated

from msgspec import Meta

from neat.settings import Settings, amount, count
from players.game.setup import Setup
from players.learned.save import Recipe

MAX_POPULATION = 5000
MAX_BOARDS = 8


class NeatSettings(Settings, frozen=True, kw_only=True):
    population: Annotated[int, count("Genomes in a generation", 2, MAX_POPULATION)] = 150
    shared: Annotated[bool, Meta(description="Rate all three moves with the same weights")] = True
    games: Annotated[int, count("Games that each genome plays on each board", 1, 1000)] = 4
    sizes: Annotated[
        tuple[str, ...],
        Meta(max_length=MAX_BOARDS, description="More board sizes to train on, such as 6x6+9x9"),
    ] = ()
    win_bonus: Annotated[float, amount("Fitness for a win; a board's fruit is worth 100")] = 10.0
    speed_bonus: Annotated[float, amount("Most extra fitness for a quick win")] = 5.0
    candidates: Annotated[int, count("Best genomes that challenge the champion", 1, 100)] = 3
    validation_games: Annotated[int, count("Games on each board that pick the champion", 1)] = 400
    off: Annotated[tuple[str, ...], Meta(description="Inputs to hold at 0")] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        self.boards(Setup())

    def boards(self, home: Setup) -> list[Setup]:
        """The boards to train on, each once, `home` first."""
        return list(dict.fromkeys([home, *(home.changed(size=size) for size in self.sizes)]))

    def for_library(self) -> Settings:
        return Settings(**{name: getattr(self, name) for name in Settings.__struct_fields__})


# Where snake is better served than by the library's defaults. Sigmoid outputs saturate and tie.
TUNED = {
    "output_activation": "identity",
    "weight_rate": 0.6,
    "weight_step": 0.25,
    "redraw_share": 0.03,
    "add_node": 0.05,
    "delete_node": 0.03,
    "add_connection": 0.25,
    "delete_connection": 0.1,
    "species": 5,
}
THOROUGH = TUNED | {
    "extra_species": 5,
    "games": 8,
    "win_bonus": 30.0,
    "speed_bonus": 20.0,
    "candidates": 6,
    "validation_games": 4000,
}

RECIPES = {
    "default": Recipe("a strong player in under a minute", "lanes", 100, TUNED),
    "champion": Recipe("the shipped neat, in a few minutes", "lanes", 200, THOROUGH),
    "champion-open": Recipe("the shipped neat-open, in a few minutes", "open", 75, THOROUGH),
    "plain": Recipe(
        "separate weights for each move, and the library's defaults",
        "lanes",
        350,
        {"output_activation": "identity", "shared": False, "games": 2},
    ),
}
