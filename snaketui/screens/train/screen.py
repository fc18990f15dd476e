"""The train screen's keys, and the life of a run: start, pause, stop, resume."""

import os
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from msgspec import structs
from textual.app import ComposeResult
from textual.containers import Container
from textual.events import ScreenResume

from players.arena.contest import all_cores
from players.custom.own_code import source_of
from players.learned.planning import resumed_plan
from players.learned.run import Job, check_resumable
from players.learned.save import Save
from players.learned.storage import load_save
from players.roster.contender import Contender
from players.roster.lookup import name_of
from players.system.errors import InputError
from players.system.home import saves_folder
from snaketui.keys import key, section
from snaketui.library.catalogue import entries_in
from snaketui.runtime.background import BackgroundJobs, relayed
from snaketui.runtime.metronome import Metronome
from snaketui.runtime.speeds import WATCH_SPEEDS, shifted
from snaketui.runtime.training import Stage, Training
from snaketui.screens.base import FullScreen
from snaketui.screens.dialogs import Confirm
from snaketui.screens.exporting import export_curves
from snaketui.screens.train.dashboard import Dashboard
from snaketui.screens.train.plan_form import PlanForm
from snaketui.screens.viewer.screen import ViewerScreen
from snaketui.wording import printable

_UPDATE_SECONDS = 0.1
_CRAWLING_UPDATE_SECONDS = 1 / 30
_STATUS_SECONDS = 0.5
_LEARNING_RATE_STEP = 1.5


class TrainScreen(FullScreen):
    TAB = "train"
    AUTO_FOCUS = ""  # it would give the keys to a hidden form
    BINDINGS = [
        *section(
            "Setting up",
            key(
                "train.start", "space", "start_or_pause", "Start, pause or go on training", "start"
            ),
            key("train.choose", "enter", "choose", "List the choices, or resume a run", "choose"),
            key("train.checkpoints", "r", "checkpoints", "Go to the saved runs", "resume a run"),
            key("train.back", "escape", "back", "Go back", "back"),
        ),
        *section(
            "Training",
            key("train.faster", "plus,equals_sign", "speed(1)", "Train faster", "speed"),
            key("train.slower", "minus,underscore", "speed(-1)", "Train slower", "speed"),
            key("train.crawl", "m", "move_by_move", "Train move by move, or flat out", "turbo"),
            key("train.step", "full_stop", "step", "Train for one move", "one move"),
            key("train.lower", "left_square_bracket", "rate(-1)", "Learning rate down", "rate"),
            key("train.raise", "right_square_bracket", "rate(1)", "Learning rate up", "rate"),
            key("train.watch", "b", "watch_best", "Watch the champion play", "watch best"),
            key("train.view", "v", "view_best", "Look inside the champion", "view"),
            key("train.save", "ctrl+s", "save", "Save now (it also saves itself)", "save"),
            key("train.export", "e", "export", "Export the learning curves", "export"),
            key("train.stop", "x", "stop", "Stop, and keep a checkpoint", "stop"),
            key("train.new", "n", "new_run", "Set up a new run", "new run"),
        ),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._form = PlanForm()
        self._stage = Container()
        self._dashboard: Dashboard | None = None
        self._speed = "turbo"
        self._reader = BackgroundJobs(self)
        self._metronome = Metronome(self._beat, self)
        self._attentive_until = 0.0  # an order takes a moment to have its effect

    def compose_body(self) -> ComposeResult:
        yield self._stage

    def resume(self, path: Path, save: Save) -> bool:
        """A run that had reached its budget goes on for as long again as its recipe would."""
        try:
            check_resumable(path, save)
            plan = resumed_plan(save, save.own_sources)
        except InputError as error:
            self.shell.complain(str(error))
            return False
        recipe = save.recipes.get(save.recipe, save.recipes["default"])
        budget = save.budget if save.done < save.budget else save.done + recipe.budget
        job = Job(plan, path, budget, workers=all_cores(), resumed=save, overwrite=True)
        last = self.shell.training
        return self._start(replace(job, workers=last.job.workers) if last else job)

    def _start(self, job: Job) -> bool:
        shell = self.shell
        if shell.training and shell.training.active:
            stop = shell.key_name("train.stop")
            shell.complain(f"A run is going already. Stop it with {stop} on the train screen.")
            return False
        try:
            shell.training = Training(
                job, relayed(shell, shell.tell), relayed(shell, shell.complain)
            )
        except InputError as error:
            shell.complain(str(error))
            return False
        for source in map(source_of, job.plan.code.given.values()):
            shell.agreed_files[source] = Path(source)
        self._speed = "turbo"
        if self.is_mounted:
            self._show_run()
        return True

    def _show_run(self) -> None:
        """The dashboard, in place of the form or of an earlier run's."""
        assert self.shell.training
        self._show_form(False)
        self._dashboard = Dashboard(self.shell.training)
        self._stage.mount(self._dashboard)
        self._metronome.start(_UPDATE_SECONDS)

    def _show_form(self, shown: bool = True) -> None:
        if self._dashboard:
            self._dashboard.remove()
        self._dashboard, self._form.display = None, shown
        self.set_focus(None)
        if shown:
            self._form.checkpoints.list_files(entries_in(saves_folder()))
            self._form.focus_first()
            self.top_bar.show_context("")
            self.show_keys("train.start", "train.choose", "train.checkpoints")

    def _beat(self) -> float | None:
        training, dashboard = self.shell.training, self._dashboard
        if training is None or dashboard is None:
            return None
        stage = training.stage
        for screen in self.app.screen_stack:
            if isinstance(screen, FullScreen):
                screen.top_bar.show_training(training.status)
        if not self.is_current:
            dashboard.board.play(False)
            return _STATUS_SECONDS if training.active else None
        dashboard.headline.speed = self._speed
        dashboard.update(all_charts=not training.active)
        self._show_hints(training)
        if (stage is Stage.RUNNING and training.view) or time.monotonic() < self._attentive_until:
            return _CRAWLING_UPDATE_SECONDS
        return _UPDATE_SECONDS if stage is Stage.RUNNING else _STATUS_SECONDS

    def _show_hints(self, training: Training) -> None:
        job = training.job
        self.top_bar.show_context(
            f"{printable(name_of(job.path))} · {job.plan.setup} · seed {job.plan.seed}"
        )
        best = "train.watch", "train.view"
        if not training.active:
            self.show_keys(*best, ("train.start", "train on"), "train.new")
        elif training.stage is Stage.UNSAVED:
            self.show_keys("train.save", ("train.stop", "give it up"), *best)
        else:
            pause = "train.start", "go on" if training.stage is Stage.PAUSED else "pause"
            crawl = "train.crawl", "move by move" if self._speed == "turbo" else "turbo"
            more = "train.faster", "train.lower", "train.step", "train.save"
            self.show_keys(pause, *best, "train.stop", crawl, *more)

    def _live_run(self) -> Training | None:
        """The run on view, if it can take an order. The dashboard then shows the effect."""
        training = self.shell.training
        if not (self._dashboard and training and training.active):
            return None
        self._metronome.start()
        self._attentive_until = time.monotonic() + _STATUS_SECONDS
        return training

    def _best(self) -> tuple[str, Save] | None:
        training = self.shell.training
        if training and training.champion:
            return f"{name_of(training.job.path)} so far", training.champion
        self.shell.tell("There is no champion yet. Start training first.")
        return None

    def on_screen_resume(self, event: ScreenResume) -> None:
        # Textual restyles every widget of a new screen twice, so the form comes after that.
        self.call_later(self._show_form_or_run)

    async def _show_form_or_run(self) -> None:
        if not self._form.is_attached:
            await self._stage.mount(self._form)
        training, dashboard = self.shell.training, self._dashboard
        if (
            training
            and training.active
            and (dashboard is None or dashboard.training is not training)
        ):
            self._show_run()
        elif dashboard and (
            dashboard.training.active or os.path.lexists(dashboard.training.job.path)
        ):
            dashboard.update(all_charts=True)
            self._metronome.start()
        else:
            self._show_form()

    def on_screen_suspend(self) -> None:
        self._form.checkpoints.stop_reading()

    def on_option_list_option_selected(self) -> None:
        if checkpoint := self._form.checkpoints.item:
            self._resume_file(checkpoint.path)

    def action_choose(self) -> None:
        if self._form.checkpoints.has_focus:
            self._form.checkpoints.action_select()
        elif self._dashboard is None:
            self._form.enter_field()

    def _resume_file(self, path: Path) -> None:
        self._reader.run(
            partial(load_save, path), partial(self.shell.resume_training, path), self.shell.complain
        )

    def action_start_or_pause(self) -> None:
        if training := self._live_run():
            training.toggle_pause()
        elif self._dashboard:
            self._resume_file(self._dashboard.training.job.path)
        elif job := self._form.job():
            self._start(job)
        else:
            self._form.show_first_error()

    def action_save(self) -> None:
        if training := self._live_run():
            training.save()

    def action_stop(self) -> None:
        training = self._live_run()
        if training and training.stage is Stage.UNSAVED:
            question = Confirm("Give up", "Lose what this run has learned since its last save?")
            self.app.push_screen(question, lambda sure: training.give_up() if sure else None)
        elif training:
            training.stop()

    def action_new_run(self) -> None:
        if self._live_run():
            self.shell.tell(f"Stop this run first, with {self.shell.key_name('train.stop')}.")
        else:
            self._show_form()

    def action_checkpoints(self) -> None:
        if self._dashboard is None:
            self._form.checkpoints.focus()

    def action_speed(self, by: int) -> None:
        self._set_speed(shifted(WATCH_SPEEDS, self._speed, by))

    def action_move_by_move(self) -> None:
        self._set_speed("8/s" if self._speed == "turbo" else "turbo")

    def _set_speed(self, speed: str) -> None:
        if training := self._live_run():
            self._speed = speed
            training.set_rate(WATCH_SPEEDS[speed])

    def action_step(self) -> None:
        if training := self._live_run():
            training.step()

    def action_rate(self, by: int) -> None:
        if training := self._live_run():
            training.scale_learning_rate(_LEARNING_RATE_STEP**by)

    def action_watch_best(self) -> None:
        if best := self._best():
            self.shell.put_on(Contender.champion(*best))

    def action_export(self) -> None:
        training = self.shell.training
        if (best := self._best()) and training and (progress := training.progress):
            so_far = structs.replace(best[1], history=list(progress.history), done=progress.done)
            export_curves(self.shell, name_of(training.job.path), so_far)

    def action_view_best(self) -> None:
        if best := self._best():
            name, champion = best

            def view(save: Save) -> None:
                self.app.push_screen(ViewerScreen(name, save.brain(), save))

            training = self.shell.training
            if training and training.saved:  # only the file has the species
                self._reader.run(
                    partial(load_save, training.job.path), view, lambda _: view(champion)
                )
            else:
                view(champion)

    def action_back(self) -> None:
        if self._dashboard is None and not self._form.first_has_focus:
            self._form.focus_first()
        else:
            self.shell.action_show("game")
