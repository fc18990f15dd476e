"""`snaketui train`."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from players.roster.built_in import BUILT_IN
from players.system.errors import InputError
from snaketui.cli import options
from snaketui.cli.choices import budget_from, choices_from, list_settings
from snaketui.cli.options import at_home
from snaketui.cli.output import print_json, progress_bar, say
from snaketui.cli.stopping import stop_signals
from snaketui.wording import compact, counted, duration

if TYPE_CHECKING:
    from players.learned.run import Job, RunProgress, TrainingRun
    from players.learned.save import Save


def train(
    kind: options.Learner,
    generations: options.Generations = None,
    steps: options.Steps = None,
    minutes: options.Minutes = None,
    recipe: options.Recipe = None,
    senses: options.Senses = None,
    rules: options.Rules = None,
    size: options.Size = None,
    seed: options.Seed = None,
    config: options.Config = None,
    assignments: options.Assignments = None,
    workers: options.Workers = None,
    out: Annotated[
        Path | None,
        typer.Option(
            callback=at_home, metavar="FILE", help="The checkpoint; default, in your saves."
        ),
    ] = None,
    resume: Annotated[
        str | None, typer.Option(metavar="FILE", help="A checkpoint to go on from.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the file at --out.")] = False,
    settings: Annotated[
        bool, typer.Option("--list-settings", help="List the recipes and settings, and stop.")
    ] = False,
    json: options.Json = False,
) -> None:
    """Train a player. Ctrl+C stops with a checkpoint."""
    from players.arena.contest import all_cores
    from players.learned.kinds import save_type
    from players.learned.planning import make_plan
    from players.learned.run import NO_BUDGET, Job, TrainingRun
    from snaketui.library.home import saves_folder, unused_path

    named = {"recipe": recipe, "senses": senses, "rules": rules, "size": size, "seed": seed}
    choices = choices_from(kind, config, assignments, named)
    budget = budget_from(kind, generations, steps)
    if settings:
        list_settings(make_plan(kind, choices))
        return
    if resume is None:
        resumed, plan, done, in_place = None, make_plan(kind, choices), 0, False
        path, usual = (
            out or unused_path(saves_folder(), kind),
            save_type(kind).recipes[plan.recipe].budget,
        )
    else:
        source, resumed = _checkpoint(resume, kind, choices)
        plan, path, usual = resumed.plan, out or source, resumed.budget
        done, in_place = resumed.done, path.resolve() == source.resolve()
    if budget is None:
        budget = usual if minutes is None else NO_BUDGET
    if resumed and budget <= resumed.done:
        say(f"This run has {resumed.length}. For more, raise --{resumed.unit}.")
    job = Job(plan, path, budget, minutes, workers or all_cores(), resumed, force or in_place)
    with TrainingRun(job) as run:
        status = _train(job, run, untouched=in_place and budget <= done)
        _report(run, json)
    raise typer.Exit(status)


def _checkpoint(name: str, kind: str, choices: Mapping[str, Any]) -> tuple[Path, "Save"]:
    from players.learned.planning import check_unchanged
    from players.learned.run import check_resumable
    from players.learned.storage import load_save
    from players.roster.lookup import find_file
    from snaketui.library.home import user_folders

    path = find_file(name, user_folders())
    save = load_save(path)
    if save.kind != kind:
        command = shlex.join(["snaketui", "train", save.kind, "--resume", name])
        raise InputError(f"{path} is a {save.kind} run. Use: {command}")
    check_resumable(path, save)
    check_unchanged(save.plan, choices)
    return path, save


def _train(job: "Job", run: "TrainingRun", untouched: bool) -> int:
    """Returns the exit status. An `untouched` run has nothing to do, so its file is left."""
    from players.learned.kinds import save_type
    from players.learned.trainer import Diverged

    with progress_bar() as bar:
        title = save_type(job.plan.kind).title
        task = bar.add_task(title, total=1, note="getting ready; the first time, it compiles")
        run.start(job.trainer())
        if untouched:
            return 0
        with stop_signals() as received:
            run.save()
            try:
                while not run.finished and not received:
                    run.advance()
                    if run.autosave_due:
                        _autosave(run)
                    now = run.progress()
                    bar.update(task, completed=now.fraction, note=_note(now, run.save_failing))
            except Diverged as error:
                _last_save(run)
                raise InputError(f"{error}\nThe last good champion is in {job.path}") from error
            _last_save(run)
    return 128 + received[0] if received else 0


def _autosave(run: "TrainingRun") -> None:
    warned = run.save_failing
    try:
        run.save()
    except InputError as error:
        if not warned:
            say(f"{error} Training goes on, and keeps trying to save.")


def _last_save(run: "TrainingRun") -> None:
    try:
        run.save()
    except InputError as error:
        raise InputError(f"{error}\n{run.rescue()}") from error


def _note(now: "RunProgress", save_failing: bool) -> str:
    from players.learned.run import NO_BUDGET

    total = "" if now.budget == NO_BUDGET else f"/{now.budget:,}"
    note = f"{now.done:,}{total}  {compact(now.moves_a_second)} moves/s"
    note += "" if now.score is None else f"  score {now.score:.1f}"
    note += "" if now.seconds_left is None else f"  {duration(now.seconds_left)} left"
    return f"{note}  not saved" if save_failing else note


def _report(run: "TrainingRun", json: bool) -> None:
    save, progress, path = run.snapshot(checkpoint=False), run.progress(), run.job.path
    quoted = shlex.quote(f"./{path}" if str(path) in BUILT_IN else str(path))
    score = " It has not reached its first validation, so it has no score."
    if save.score is not None:
        score = f" Its champion scores {save.score:.1f} on validation games."
    say(
        f"{'Trained' if run.finished else 'Stopped at'} {save.length} "
        f"({counted(progress.moves, 'move')} in {progress.seconds:.1f} s).{score}"
    )
    if run.finished:
        say(f"Watch it: snaketui watch {quoted}")
    else:
        say(f"Resume it: {run.resume_command()}")
    if json:
        print_json(
            {
                "kind": save.kind,
                "path": str(path),
                save.unit: save.done,
                "moves": progress.moves,
                "seconds": progress.seconds,
                "score": save.score,
                "finished": run.finished,
                **{key: getattr(save, key) for key in ("rules", "seed", "recipe", "senses")},
                "size": save.setup.size,
            }
        )
