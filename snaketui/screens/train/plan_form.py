"""The form that sets up a run, beside what the learner will be shown."""

from collections.abc import Sequence

from rich.segment import Segment
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from players.arena import MAX_WORKERS, all_cores
from players.game.errors import InputError
from players.game.grid import MOVE_NAMES
from players.learned.kinds import KINDS, learner
from players.learned.planning import (
    SettingsError,
    as_typed,
    make_plan,
    read_count,
    setting_fields,
    setting_help,
    setting_options,
)
from players.learned.run import NO_BUDGET, Job
from players.learned.save import Plan
from players.senses.sets import WINDOW, SenseSet, senses_named
from snaketui.library.home import saves_folder, unused_path
from snaketui.screens.board_dialog import BoardForm, board_fields
from snaketui.widgets.drawing import wrapped
from snaketui.widgets.file_list import FileList
from snaketui.widgets.form import Field, Form
from snaketui.widgets.panel import Line, Panel

_SIDE_FROM = 150  # screen columns


class SenseTable(Panel):
    senses: SenseSet | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        palette, lines = self.palette, []
        rows = {
            (WINDOW if each.group == WINDOW else each.label, each.group in MOVE_NAMES): each.meaning
            for each in (self.senses.inputs if self.senses else ())
        }
        for (label, per_move), meaning in rows.items():
            text = f"for each move: {meaning}" if per_move else meaning
            for index, line in enumerate(wrapped(text, width - 14, palette.muted)):
                lines.append([Segment(("" if index else label).ljust(14), palette.info), *line])
        return lines


class PlanForm(Horizontal):
    DEFAULT_CSS = """
    PlanForm {
        padding: 0 1;
        #settings { width: 1fr; }
        Form { height: 1fr; max-height: 100%; }
        #side { width: 45%; padding-left: 3; }
        &.wide { padding: 1 2; }
        &.wide Field.first { margin-top: 1; }
        &.wide Field:first-child { margin-top: 0; }
        SenseTable { margin-bottom: 1; }
        &.narrow { layout: vertical; }
        &.narrow #settings { height: 1fr; }
        &.narrow #side { width: 1fr; height: 25%; min-height: 5; padding: 0; }
        &.narrow SenseTable { display: none; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.add_class("narrow")
        self.checkpoints = FileList("Resume a checkpoint", "There are none yet.")
        self.checkpoints.keep_only(lambda _, found: bool(found and found.resumable))
        self._senses = SenseTable("What it is shown")
        self._holder = Vertical(id="settings")
        self._form = self._form_for(make_plan(KINDS[0], {}))

    def compose(self) -> ComposeResult:
        with self._holder:
            yield self._form
        yield Vertical(self._senses, self.checkpoints, id="side")

    def on_resize(self) -> None:
        wide = self.screen.size.width >= _SIDE_FROM
        self.update_classes({"wide": wide, "narrow": not wide})

    @property
    def first_has_focus(self) -> bool:
        return self._form.fields["learner"].editor.has_focus

    def focus_first(self) -> None:
        self._form.fields["learner"].editor.focus()

    def job(self) -> Job | None:
        """What the form asks for, or None with each error shown beside its field."""
        self._follow_choices()
        values, errors = self._form.values, {}
        kind, counts = values.pop("learner"), {}
        for key, most in (("budget", NO_BUDGET), ("workers", MAX_WORKERS)):
            try:
                counts[key] = read_count(values.pop(key), most)
            except InputError as error:
                errors[key] = str(error)
        try:
            plan = make_plan(kind, values)
        except SettingsError as error:
            errors |= {self._blamed(key, why): why for key, why in error.problems.items()}
        self._form.complain(errors)
        if errors:
            return None
        path = unused_path(saves_folder(), kind)
        return Job(plan, path, counts["budget"], workers=counts["workers"])

    def show_first_error(self) -> None:
        self._form.query(".wrong").first(Field).editor.focus()

    def on_edited(self) -> None:
        self.job()

    def _follow_choices(self) -> None:
        """Another learner or recipe brings its own fields and defaults."""
        values = self._form.values
        kind, recipe = values["learner"], values["recipe"]
        if (kind, recipe) == (self._plan.kind, self._plan.recipe):
            self._form.fields["senses"].set_hint(self._show_senses(values["senses"]))
            return
        changed = "recipe" if kind == self._plan.kind else "learner"
        self._form.remove()
        plan = make_plan(kind, {"recipe": recipe} if changed == "recipe" else {})
        self._form = self._form_for(plan, values["seed"])
        self._holder.mount(self._form)
        self.call_later(self._form.fields[changed].editor.focus)

    def _blamed(self, key: str, problem: str) -> str:
        """A problem with several settings goes beside the first that it names."""
        named = [name for name in self._form.fields if name in problem]
        return key or min(named, key=problem.index, default="learner")

    def _show_senses(self, name: str) -> str:
        self._senses.senses = senses_named(name)
        self._senses.redraw()
        return self._senses.senses.summary

    def _form_for(self, plan: Plan, seed: str = "0") -> Form:
        save, settings = learner(plan.kind), setting_fields(plan.kind)
        recipe = save.recipes[plan.recipe]
        others = [name for name in settings if name not in save.main_settings]

        def group(heading: str, names: Sequence[str]) -> list[Field]:
            fields = [
                Field(
                    name,
                    as_typed(getattr(plan.settings, name)),
                    setting_help(settings[name]),
                    setting_options(settings[name]),
                )
                for name in names
            ]
            return [*(first.under(heading) for first in fields[:1]), *fields[1:]]

        self._plan = plan
        return BoardForm(
            [
                Field("learner", plan.kind, save.summary, KINDS).under("New run"),
                Field("recipe", plan.recipe, recipe.summary, options=list(save.recipes)),
                Field("senses", plan.senses, self._show_senses(plan.senses), save.sense_sets),
                *board_fields(plan.setup, seed, "the same seed gives the same run"),
                Field("budget", str(recipe.budget), "how long to train", label=save.unit),
                Field("workers", str(all_cores()), "threads; they do not change the result"),
                *group("Main settings", save.main_settings),
                *group("More settings", others),
            ]
        )
