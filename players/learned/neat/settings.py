"""The library's settings, those of the games that genomes play, and the recipes."""

from typing import Annotated

from msgspec import Meta

from neat.settings import Settings, amount, count
from players.game.setup import Setup
from players.learned.save import Recipe

MAX_POPULATION = 5000
MAX_BOARDS = 8


class NeatSettings(Settings, frozen=True, kw_only=True):
    population: Annotated[
        int, count("Networks (genomes) in each generation", 2, MAX_POPULATION)
    ] = 150
    shared: Annotated[bool, Meta(description="Rate all three moves with the same weights")] = True
    games: Annotated[int, count("Games that each genome plays on each board", 1, 1000)] = 4
    sizes: Annotated[
        tuple[str, ...],
        Meta(max_length=MAX_BOARDS, description="More board sizes to train on, such as 6x6+9x9"),
    ] = ()
    first_sizes: Annotated[
        tuple[str, ...],
        Meta(max_length=MAX_BOARDS, description="Smaller boards to evolve on first, in turn"),
    ] = ()
    first_generations: Annotated[int, count("Generations on each of the first sizes", 1)] = 100
    # Off by default, as saves from before it existed must go on as they began. Recipes turn it on.
    scale_games: Annotated[
        bool, Meta(description="On a large board, play fewer games, and at first shorter ones")
    ] = False
    win_bonus: Annotated[
        float, amount("Extra fitness for a win, where all the fruit is worth 100")
    ] = 10.0
    speed_bonus: Annotated[float, amount("Most extra fitness for a quick win")] = 5.0
    candidates: Annotated[int, count("Best genomes that challenge the champion", 1, 100)] = 3
    validation_games: Annotated[int, count("Games on each board that pick the champion", 1)] = 400
    off: Annotated[
        tuple[str, ...], Meta(description="Inputs to switch off, such as room+hunger")
    ] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        self.check_boards(Setup())

    def check_boards(self, home: Setup) -> None:
        for size in (*self.sizes, *self.first_sizes):
            home.changed(size=size)

    def boards(self, home: Setup) -> list[Setup]:
        """The boards that pick the champion, each once, `home` first."""
        return list(dict.fromkeys([home, *(home.changed(size=size) for size in self.sizes)]))

    def training_boards(self, home: Setup, generation: int) -> list[Setup]:
        """`boards`, in which one of the `first_sizes` may still stand in for `home`."""
        boards, stage = self.boards(home), (generation - 1) // self.first_generations
        if stage < len(self.first_sizes):
            boards[0] = home.changed(size=self.first_sizes[stage])
        return boards

    def for_library(self) -> Settings:
        return Settings(**{name: getattr(self, name) for name in Settings.__struct_fields__})


# Where snake is better served than by the library's defaults. Sigmoid outputs saturate and tie.
# Networks that grow score more, and win sooner, than those of a fixed shape.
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
    "scale_games": True,
}
THOROUGH = TUNED | {
    "extra_species": 5,
    "games": 8,
    "win_bonus": 30.0,
    "speed_bonus": 20.0,
    "candidates": 6,
    "validation_games": 4000,
}
ANY_SIZE = TUNED | {
    "sizes": ("7x7", "5x12"),
    "win_bonus": 30.0,
    "speed_bonus": 60.0,
    "validation_games": 1000,
}
# On a small board games are short, and it soon pays to do more than chase the fruit.
SMALL_BOARDS_FIRST = TUNED | {
    "first_sizes": ("6x6", "8x8"),
    "first_generations": 300,
    "validation_games": 200,
}

RECIPES = {
    "default": Recipe("a strong player in about a minute", "open", 100, TUNED),
    "champion": Recipe("the shipped neat, in a few minutes", "streets", 120, ANY_SIZE),
    "champion-open": Recipe("the shipped neat-open, in a few minutes", "open", 75, THOROUGH),
    "rays": Recipe("the shipped neat-rays, from sight alone", "rays", 800, SMALL_BOARDS_FIRST),
    "plain": Recipe(
        "separate weights for each move, and the library's defaults",
        "lanes",
        350,
        {"output_activation": "identity", "shared": False, "games": 2, "scale_games": True},
    ),
}
