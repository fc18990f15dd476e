"""The form that sets up a run, beside what the learner will be shown."""

from collections.abc import Mapping, Sequence

from msgspec import structs
from rich.segment import Segment
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from players.arena.contest import MAX_WORKERS, all_cores
from players.custom.own_code import SIGNATURES, names_code
from players.game.grid import MOVE_NAMES
from players.game.setup import Setup
from players.learned.kinds import KINDS, save_type
from players.learned.planning import PlanError, make_plan
from players.learned.run import NO_BUDGET, Job
from players.learned.save import TrainingPlan
from players.senses.sense_set import SenseSet
from players.senses.sets import senses_named
from players.senses.window import WINDOW
from players.system.errors import InputError
from players.system.home import saves_folder
from players.system.values import as_typed, read_count, setting_help, setting_options
from snaketui.screens.board_fields import BoardFields
from snaketui.widgets.drawing import wrapped
from snaketui.widgets.file_list import FileList
from snaketui.widgets.form import Choice, Field, Form
from snaketui.widgets.item_list import ListHeader
from snaketui.widgets.panel import Line, Panel
from snaketui.wording import uncapitalised

_SIDE_FROM = 150  # screen columns
_MORE = "more settings"
_SENSES_FILE = "senses file"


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
        & > Form { width: 1fr; height: 1fr; }
        #side { width: 45%; padding-left: 3; }
        &.wide { padding: 1 2; }
        &.wide Heading { margin-top: 1; }
        &.wide Heading:first-child { margin-top: 0; }
        SenseTable { margin-bottom: 1; }
        &.narrow { layout: vertical; }
        &.narrow #side { width: 1fr; height: 25%; min-height: 5; padding: 0; }
        &.narrow SenseTable { display: none; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.add_class("narrow")
        self.checkpoints = FileList("There are none yet.")
        self.checkpoints.keep_only(lambda _, found: bool(found and found.resumable))
        self._senses = SenseTable("What it is shown")
        self._more: list[Field] = []  # the settings that have rows only when asked for
        self._board_chosen = False  # until it is, each learner and recipe brings its own
        self._suggested: Setup | None = None
        self._form = Form(self._fields_for(make_plan(KINDS[0], {})), self._edited)

    def compose(self) -> ComposeResult:
        yield self._form
        header = ListHeader(self.checkpoints, "Resume a checkpoint")
        yield Vertical(self._senses, header, self.checkpoints, id="side")

    def on_resize(self) -> None:
        wide = self.screen.size.width >= _SIDE_FROM
        self.update_classes({"wide": wide, "narrow": not wide})

    @property
    def first_has_focus(self) -> bool:
        return self._form.current == "learner"

    def focus_first(self) -> None:
        self._form.go_to("learner")

    def suggest_board(self, setup: Setup | None) -> None:
        """Fill in a board that was chosen on another screen, once, so that edits here stand."""
        if setup and setup != self._suggested:
            self._suggested, self._board, self._board_chosen = setup, BoardFields(setup), True
            fields = self._form.fields | {field.key: field for field in self._board.fields}
            self._form.show(fields.values())
            self.job()

    def job(self) -> Job | None:
        """What the form asks for, or None with each error shown beside its field."""
        fields = [field for field in self._every_field() if field not in self._board.fields]
        values = {field.key: field.value for field in fields}
        setup, board_errors = self._board.read()
        errors = dict(board_errors)
        kind, counts = values.pop("learner"), {}
        own_senses = values.pop(_SENSES_FILE)
        if own_senses and not names_code(own_senses):
            errors[_SENSES_FILE] = "name a .py file, or leave this empty"
        elif own_senses:
            values["senses"] = own_senses
        for key, most in (("budget", NO_BUDGET), ("workers", MAX_WORKERS)):
            try:
                counts[key] = read_count(values.pop(key), most)
            except InputError as error:
                errors[key] = str(error)
        try:
            plan = make_plan(kind, {**values, **(setup.options if setup else {})})
        except PlanError as error:
            errors |= {self._blamed(key, why): why for key, why in error.problems.items()}
        if own_senses and "senses" in errors:
            errors[_SENSES_FILE] = errors.pop("senses")
        if errors.keys() - self._form.fields.keys():
            self._show_more(True)
        if not errors:
            caveat = plan.sense_set.caveat(plan.setup)
            summary = "unused: there is a senses file" if own_senses else plan.sense_set.summary
            self._form.fields["senses"].hint = f"unsuited: {caveat}" if caveat else summary
        self._form.complain(errors)
        if errors:
            return None
        return Job(
            plan, saves_folder(), counts["budget"], workers=counts["workers"], in_folder=True
        )

    def show_first_error(self) -> None:
        self._form.go_to(next(field.key for field in self._every_field() if field.error))

    def enter_field(self) -> None:
        if isinstance(self.screen.focused, Choice):
            self.screen.focused.action_show_overlay()
        else:
            self._form.action_move(1)

    def _every_field(self) -> list[Field]:
        """Those that are out of sight too."""
        fields = self._form.fields | {field.key: field for field in self._more}
        return [field for key, field in fields.items() if key != _MORE]

    def _show_more(self, shown: bool) -> None:
        self._form.fields[_MORE].value = "yes" if shown else "no"
        main = [field for field in self._form.fields.values() if field not in self._more]
        self._form.show(main + self._more * shown)

    def _edited(self, field: Field) -> None:
        values = self._form.values
        self._board.follow(field)
        self._board_chosen |= field in self._board.fields
        if field.key == "senses":
            field.hint = self._show_senses(field.value)
        elif field.key == _MORE:
            self._show_more(field.value == "yes")
        elif field.key in ("learner", "recipe"):  # each brings its own fields and defaults
            plan = make_plan(
                values["learner"], {"recipe": field.value} if field.key == "recipe" else {}
            )
            if self._board_chosen and (setup := self._board.read()[0]):
                plan = structs.replace(plan, setup=setup)
            self._form.show(self._fields_for(plan, values))
        self.job()

    def _blamed(self, key: str, problem: str) -> str:
        """A problem with several settings goes beside the first that it names."""
        named = [field.key for field in self._every_field() if field.key in problem]
        return key or min(named, key=problem.index, default="learner")

    def _show_senses(self, name: str) -> str:
        self._senses.senses = senses_named(name)
        self._senses.redraw()
        return self._senses.senses.summary

    def _fields_for(self, plan: TrainingPlan, kept: Mapping[str, str] = {}) -> list[Field]:
        """The seed and any files are `kept` as they were typed."""
        save = save_type(plan.kind)
        settings, recipe = save.setting_fields(), save.recipes[plan.recipe]
        others = [name for name in settings if name not in save.main_settings]

        def group(heading: str, names: Sequence[str]) -> list[Field]:
            return [
                Field(
                    name,
                    as_typed(getattr(plan.settings, name)),
                    uncapitalised(setting_help(settings[name])),
                    setting_options(settings[name]),
                    heading=heading if name == names[0] else "",
                )
                for name in names
            ]

        self._board = BoardFields(plan.setup)
        self._more = group("", others)
        rare = f"{len(others)} settings that most runs leave alone"
        return [
            Field("learner", plan.kind, save.summary, KINDS, heading="New run"),
            Field("recipe", plan.recipe, recipe.summary, options=list(save.recipes)),
            Field("senses", plan.senses, self._show_senses(plan.senses), save.sense_sets()),
            *self._board.fields,
            Field("seed", kept.get("seed", "0"), "the same seed gives the same run"),
            Field("budget", str(recipe.budget), "how long to train", label=save.unit),
            Field("workers", str(all_cores()), "threads; they do not change the result"),
            *group("Main settings", save.main_settings),
            *(
                Field(
                    key,
                    kept.get(key, ""),
                    f"a .py file with {SIGNATURES[role]}",
                    label=f"{role} file",
                    heading=heading,
                    is_path=True,
                )
                for key, role, heading in (
                    (_SENSES_FILE, "senses", "Your own code, if you like"),
                    (save.learns_from, save.learns_from, ""),
                )
            ),
            Field(_MORE, "no", rare, ("no", "yes"), "show them", "More settings"),
        ]
