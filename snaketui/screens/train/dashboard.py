"""A run as it goes: progress, charts, and a board with the best so far or the game in training."""

from dataclasses import replace
from functools import partial
from itertools import cycle

from rich.segment import Segment
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from players.explanation import Thought
from players.learned.run import NO_BUDGET
from players.learned.save import Save
from players.roster.contender import Contender
from players.roster.par import planner_moves
from snaketui.runtime.background import BackgroundJobs
from snaketui.runtime.training import Stage, Training
from snaketui.screens.train.champion_panel import ChampionPanel
from snaketui.screens.train.chart_pages import ChartPages
from snaketui.widgets.board_scales import framed_size, largest_scale
from snaketui.widgets.drawing import bar, flowed, spread
from snaketui.widgets.history_charts import CurveChart, EndingsChart, HistoryChart, SpeciesChart
from snaketui.widgets.inputs import Inputs
from snaketui.widgets.panel import Line, Panel
from snaketui.widgets.reasons import Outputs
from snaketui.widgets.show_board import ShowBoard
from snaketui.wording import compact, duration, time_left

_TALL = 38  # rows from which the senses have room under the board
_ROOM_FOR_NETWORK = 28  # rows
_WAITING = {
    Stage.LOADING: "Getting ready…",
    Stage.COMPILING: "Compiling the trainer for this machine. This is needed only once.",
}


class Headline(Panel):
    DEFAULT_CSS = "Headline { height: 2; }"

    def __init__(self, training: Training) -> None:
        super().__init__()
        self._training = training
        self.speed = "turbo"

    def draw(self, width: int, height: int) -> list[Line]:
        training, palette = self._training, self.palette
        progress, unit = training.progress, training.learner.unit
        if progress is None:
            return [[Segment(_WAITING.get(training.stage, "It did not start."), palette.text)]]
        colour = palette.green if training.stage is Stage.RUNNING else palette.blue
        if training.save_failing or training.stage is Stage.FAILED:
            colour = palette.red
        stage = Segment(f" {training.stage.value.capitalize()} ", palette.badge(colour))
        total = "" if progress.budget == NO_BUDGET else f" of {progress.budget:,}"
        left = [stage, Segment(f" {progress.done:,}", palette.strong)]
        left.append(Segment(f"{total} {unit} ", palette.muted))
        clock = duration(progress.seconds)
        if training.active and progress.seconds_left is not None:
            clock += f", {time_left(progress.seconds_left, progress.may_be_longer)}"
        room = width - Segment.get_line_length(left) - len(clock) - 1
        left += bar(progress.fraction, max(1, room), palette.good, palette.faint)
        pairs = {
            "champion": "–" if progress.score is None else f"{progress.score:.1f}",
            "moves/s": compact(progress.moves_a_second),
            "speed": self.speed,
            training.learner.learning_rate.replace("_", " "): f"{training.learning_rate:g}",
            "moves": compact(progress.moves),
        }
        items = (
            [Segment(f"{k} ", palette.muted), Segment(v, palette.strong)] for k, v in pairs.items()
        )
        return [
            spread(left, [Segment(clock, palette.muted)], width),
            flowed(items, width, "   ")[0],
        ]


class Dashboard(Vertical):
    DEFAULT_CSS = """
    Dashboard {
        padding: 0 1;
        #left { margin-right: 1; }
        #right { width: 1fr; }
        #score { height: 3fr; }
        ChartPages { height: 2fr; }
        #left > EndingsChart { height: 1fr; max-height: 12; }
        &.tall Headline { margin: 1 0; }
        &.tall #left { margin-right: 3; }
        &.tall ChartPages { height: 4fr; grid-gutter: 1 3; margin-top: 1; }
    }
    """

    def __init__(self, training: Training) -> None:
        super().__init__()
        self.training = training
        self.headline, self.board = Headline(training), ShowBoard()
        self._score = CurveChart("Score", id="score")
        self._others: list[tuple[HistoryChart, tuple[str, ...]]] = [
            (CurveChart(title.capitalize()), tuple(names))
            for title, names in training.learner.charts.items()
            if title != "score"
        ]
        self._evolves, self._champion = training.learner.unit == "generations", ChampionPanel()
        if self._evolves:
            self._others.insert(0, (SpeciesChart("Species"), ()))
        # The endings and the senses each have two places, for small screens and for large.
        self._endings = EndingsChart(), EndingsChart()
        self._senses = (Inputs(), Outputs()), (Inputs(), Outputs())
        self._left = Vertical(
            self.board, self._champion, self._endings[0], *self._senses[0], id="left"
        )
        self.charts = ChartPages([*(chart for chart, _ in self._others), self._endings[1]])
        charts = [(self._score, tuple(training.learner.charts["score"])), *self._others]
        self._charts = [*charts, *((chart, ()) for chart in self._endings)]
        self._next_to_draw = cycle(self._charts)
        self._shown: Save | None = None
        self._move_by_move = False
        self._arranged_for: object = None

    def compose(self) -> ComposeResult:
        yield self.headline
        with Horizontal():
            yield self._left
            yield Vertical(*self._senses[1], self._score, self.charts, id="right")

    def on_mount(self) -> None:
        self._arrange()
        for chart, names in self._others:
            if isinstance(chart, CurveChart) and names == ("moves to win",):
                measure = partial(planner_moves, self.training.job.plan.setup)
                BackgroundJobs(self).run(measure, partial(chart.mark, "planner"), str, lambda: None)

    def on_resize(self) -> None:
        self._arrange()

    def update(self, all_charts: bool = False) -> None:
        """One chart at a time, so that no frame is long."""
        training = self.training
        self.headline.redraw()
        history = training.progress.history if training.progress else []
        for chart, names in self._charts if all_charts else [next(self._next_to_draw)]:
            chart.show(history, names)
        if training.champion is not self._shown and training.champion:
            self._shown = training.champion
            if self._evolves:
                self._champion.show(self._shown)
            best = Contender.champion("best so far", self._shown)
            self.board.put_on(
                replace(best, senses=training.job.plan.code.senses), self._shown.setup
            )
        view = training.view
        self._move_by_move = view is not None
        self._arrange()
        self.board.play(view is None and training.stage is not Stage.PAUSED)
        if view:
            self.board.show(view.game, view.explanation.overlays)
            self.board.label(view.caption, f"score {view.game.score}")
            self._show_thought(view.explanation.thought)

    def on_show_board_moved(self) -> None:
        if self._senses[0][0].display and self.board.timeline and not self._move_by_move:
            explanation = self.board.timeline.explain()
            if explanation:
                self._show_thought(explanation.thought)

    def _show_thought(self, thought: Thought | None) -> None:
        for panel in (panel for pair in self._senses for panel in pair):
            panel.show(thought)

    def _arrange(self) -> None:
        if self._arranged_for == (self.screen.size, self._move_by_move):
            return
        self._arranged_for = self.screen.size, self._move_by_move
        (width, height), setup = self.screen.size - (2, 2), self.training.job.plan.setup
        tall = height >= _TALL
        network = self._evolves and height >= _ROOM_FOR_NETWORK and not self._move_by_move
        taken = (18 if tall else 7) + network * (5 if tall else 9)  # rows, by all else
        room = Size(width * 9 // 20 + (15 if self._move_by_move else 0), height - taken)
        scale = largest_scale(
            setup.width, setup.height, Size(min(room.width, width - 29), room.height)
        )
        board = Size(26, 4) if scale is None else framed_size(setup.width, setup.height, scale)
        self.set_class(tall, "tall")
        self._left.styles.width = max(board.width, 60 if tall else 38 if network else 26)
        self.board.styles.height = board.height
        swapped = self._move_by_move and not tall
        for panels, shown in zip(self._senses, (tall and not network, swapped), strict=True):
            for panel in panels:
                panel.display = shown
        self._champion.display, left_is_full = network, tall or network
        self._endings[0].display, self.charts.display = not left_is_full, not swapped
        charts = [chart for chart, _ in self._others] + [self._endings[1]] * left_is_full
        self.charts.offer(charts, in_rows=tall)
