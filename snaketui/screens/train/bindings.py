"""The train screen's keys, which of them its footer offers when, and the words for its help."""

from snaketui.keys import key, section
from snaketui.runtime.training import Stage, Training
from snaketui.screens.base import FooterHint

TRAIN_KEYS = [
    *section(
        "Setting up",
        key("train.start", "space", "start_or_pause", "Start, pause or go on training", "start"),
        key("train.choose", "enter", "choose", "List the choices, or resume a run", "choose"),
        key("train.checkpoints", "r", "checkpoints", "Go to the saved runs", "resume a run"),
        key("train.back", "escape", "back", "Go back", "back"),
    ),
    *section(
        "Training",
        key("train.faster", "plus,equals_sign", "speed(1)", "Train faster", "speed"),
        key("train.slower", "minus,underscore", "speed(-1)", "Train slower", "speed"),
        key("train.crawl", "m", "move_by_move", "Move by move, or at full speed", "turbo"),
        key("train.step", "full_stop", "step", "Train for one move", "one move"),
        key(
            "train.lower",
            "left_square_bracket",
            "rate(-1)",
            "Learning rate down",
            "learning rate",
        ),
        key(
            "train.raise",
            "right_square_bracket",
            "rate(1)",
            "Learning rate up",
            "learning rate",
        ),
        key("train.watch", "b", "watch_best", "Watch the champion play", "watch"),
        key("train.view", "v", "view_best", "Look inside the champion", "inside"),
        key("train.charts", "c", "more_charts", "Show the charts that do not fit", "charts"),
        key("train.save", "ctrl+s", "save", "Save now (it also saves itself)", "save"),
        key("train.export", "e", "export", "Export the learning curves", "export"),
        key("train.stop", "x", "stop", "Stop, and keep a checkpoint", "stop"),
        key("train.new", "n", "new_run", "Set up a new run", "new run"),
    ),
]

CHART_TERMS = [
    ("champion", "The best player so far. It is what the save plays."),
    ("validation", "The mean score in test games, which have no random moves and teach nothing."),
    ("exploring", "The mean score in the games that it learns from, random moves and all."),
    ("best, mean", "NEAT: the scores of this generation's networks."),
    ("species", "NEAT: a family of similar networks, which breed among themselves."),
    ("network size", "NEAT: a shared network counts three times, once for each move."),
    ("loss", "How far its predictions of reward are from what it then finds."),
    ("epsilon", "The chance that a training move is a random one."),
    ("entropy", "PPO: how undecided it is between moves. At 0 it is sure."),
    ("planner", "The moves that the best hand-written player takes to win this board."),
    ("stalled", "The game was ended because the snake went too long without fruit."),
]


def footer_hints(training: Training, speed: str, has_more_charts: bool) -> list[FooterHint]:
    champion, charts = ["train.watch", "train.view"], ["train.charts"] * has_more_charts
    if not training.active:
        return [*champion, ("train.start", "train on"), "train.new", *charts]
    if training.stage is Stage.UNSAVED:
        return ["train.save", ("train.stop", "give it up"), *champion]
    pause = "train.start", "go on" if training.stage is Stage.PAUSED else "pause"
    pace = "train.crawl", "move by move" if speed == "turbo" else "turbo"
    more = "train.faster", "train.lower", "train.step", "train.save"
    return [pause, *champion, "train.stop", *charts, pace, *more]
