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
from snaketui.library.catalogue import entries_in
from snaketui.runtime.background import BackgroundJobs, relayed
from snaketui.runtime.metronome import Metronome
from snaketui.runtime.speeds import WATCH_SPEEDS, shifted
from snaketui.runtime.training import Stage, Training
from snaketui.screens.base import FullScreen
from snaketui.screens.dialogs import Confirm
from snaketui.screens.exporting import export_curves
from snaketui.screens.train.bindings import CHART_TERMS, TRAIN_KEYS, footer_hints
from snaketui.screens.train.dashboard import Dashboard
from snaketui.screens.train.plan_form import PlanForm
from snaketui.screens.viewer.screen import ViewerScreen
from snaketui.wording import printable

_UPDATE_SECONDS = 0.1
_MOVE_BY_MOVE_SECONDS = 1 / 30
_STATUS_SECONDS = 0.5
_LEARNING_RATE_STEP = 1.5


class TrainScreen(FullScreen):
    TAB = "train"
    AUTO_FOCUS = ""  # it would give the keys to a hidden form
    BINDINGS = TRAIN_KEYS

    def __init__(self) -> None:
        super().__init__()
        self._form = PlanForm()
        self._body = Container()
        self._dashboard: Dashboard | None = None
        self._speed = "turbo"
        self._reader = BackgroundJobs(self)
        self._metronome = Metronome(self._beat, self)
        self._eager_until = 0.0  # it updates often for a moment after a key, to show the effect

    def compose_body(self) -> ComposeResult:
        yield self._body

    def glossaries(self) -> dict[str, list[tuple[str, str]]]:
        return {"On the charts": CHART_TERMS} if self._dashboard else {}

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
        self._body.mount(self._dashboard)
        self._metronome.start(_UPDATE_SECONDS)

    def _show_form(self, shown: bool = True) -> None:
        if self._dashboard:
            self._dashboard.remove()
        self._dashboard, self._form.display = None, shown
        self.set_focus(None)
        if shown:
            self._form.checkpoints.list_files(entries_in(saves_folder()))
            self._form.suggest_board(self.shell.named_board)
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
        self._show_hints(training, dashboard)
        if (stage is Stage.RUNNING and training.view) or time.monotonic() < self._eager_until:
            return _MOVE_BY_MOVE_SECONDS
        return _UPDATE_SECONDS if stage is Stage.RUNNING else _STATUS_SECONDS

    def _show_hints(self, training: Training, dashboard: Dashboard) -> None:
        job = training.job
        self.top_bar.show_context(
            f"{printable(name_of(job.path))} · {job.plan.setup} · seed {job.plan.seed}"
        )
        self.show_keys(*footer_hints(training, self._speed, dashboard.charts.page_count > 1))

    def _live_run(self) -> Training | None:
        """The run on view, if it can take an order. The dashboard then shows the effect."""
        training = self.shell.training
        if not (self._dashboard and training and training.active):
            return None
        self._metronome.start()
        self._eager_until = time.monotonic() + _STATUS_SECONDS
        return training

    def _best(self) -> tuple[str, Save] | None:
        training = self.shell.training
        if training and training.champion:
            name = name_of(training.job.path)
            as_saved = training.stage in (Stage.FINISHED, Stage.STOPPED)
            return name if as_saved else f"{name} so far", training.champion
        self.shell.tell("There is no champion yet. Start training first.")
        return None

    def on_screen_resume(self, event: ScreenResume) -> None:
        # Textual restyles every widget of a new screen twice, so the form comes after that.
        self.call_later(self._show_form_or_run)

    async def _show_form_or_run(self) -> None:
        if not self._form.is_attached:
            await self._body.mount(self._form)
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

    def action_more_charts(self) -> None:
        if self._dashboard:
            self._dashboard.charts.turn_page()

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
