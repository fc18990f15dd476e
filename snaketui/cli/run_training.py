"""What `snaketui train` does. It loads only once its options are read, so `--help` is quick."""

import sys
from dataclasses import replace
from pathlib import Path

from players.arena.contest import all_cores
from players.custom.errors import PlayerError
from players.learned.kinds import IMPORTED, save_type
from players.learned.planning import make_plan, resumed_plan
from players.learned.run import NO_BUDGET, Job, RunProgress, TrainingRun, check_resumable
from players.learned.save import Save
from players.learned.storage import load_save
from players.learned.trainer import Diverged
from players.roster.built_in import BUILT_IN
from players.roster.lookup import find_file
from players.system.errors import InputError
from players.system.home import saves_folder, user_folders
from players.system.names import typed_path
from players.system.quoting import command_line
from snaketui.cli.options import is_folder
from snaketui.cli.output import print_json, progress_bar, say
from snaketui.cli.stopping import stop_signals
from snaketui.cli.training_options import TrainingOptions
from snaketui.wording import compact, counted, time_left


def run_training(asked: TrainingOptions, out: str | None, resume: str | None, force: bool) -> int:
    """Returns the exit status."""
    if resume is None:
        resumed, plan, source = None, make_plan(asked.kind, asked.choices()), None
        usual_budget = save_type(plan.kind).recipes[plan.recipe].budget
    else:
        source, resumed = _checkpoint(resume, asked.kind)
        asked = replace(asked, kind=resumed.kind)
        plan, usual_budget = resumed_plan(resumed, asked.choices()), resumed.budget
    if (budget := asked.budget()) is None:
        budget = usual_budget if asked.minutes is None else NO_BUDGET
    path = typed_path(out) if out else source or saves_folder()
    in_place = source is not None and path.resolve() == source.resolve()
    job = Job(
        plan,
        path,
        budget,
        asked.minutes,
        asked.workers or all_cores(),
        resumed,
        overwrite=force or in_place,
        in_folder=is_folder(out) if out else source is None,
    )
    complete = resumed is not None and budget <= resumed.done
    if resumed and complete:
        say(f"This run has {resumed.length}. For more, raise --{resumed.unit}.")
    with TrainingRun(job) as run:
        status = _train(run, untouched=in_place and complete)
        _report(run, asked.json)
    return status


def _checkpoint(name: str, kind: str) -> tuple[Path, Save]:
    path = find_file(name, user_folders())
    save = load_save(path)
    if kind and save.kind not in (kind, IMPORTED):
        command = command_line("snaketui", "train", save.kind, "--resume", name)
        raise InputError(f"{path} is a {save.kind} run. Use: {command}")
    check_resumable(path, save)
    return path, save


def _train(run: TrainingRun, untouched: bool) -> int:
    """Returns the exit status. An `untouched` run has nothing to do, so its file is left."""
    with progress_bar() as bar:
        title = save_type(run.job.plan.kind).title
        task = bar.add_task(title, total=1, note="getting ready; the first time, it compiles")
        stopping: list[int] = []
        run.start(run.job.trainer(sys.stderr.write, lambda: bool(stopping)))
        if untouched:
            return 0
        with stop_signals(stopping):
            run.save()
            try:
                while not run.finished and not stopping:
                    run.advance()
                    if run.autosave_due:
                        _autosave(run)
                    now = run.progress()
                    bar.update(task, completed=now.fraction, note=_note(now, run.save_failing))
            except Diverged as error:
                _last_save(run)
                raise InputError(f"{error}\nThe last good champion is in {run.job.path}") from error
            except PlayerError as error:
                mend = f"The last checkpoint is kept. Resume it: {run.resume_command()}"
                raise InputError(f"{error}\n{mend}") from error
            _last_save(run)
    return 128 + stopping[0] if stopping else 0


def _autosave(run: TrainingRun) -> None:
    warned = run.save_failing
    try:
        run.save()
    except InputError as error:
        if not warned:
            say(f"{error} Training goes on, and keeps trying to save.")


def _last_save(run: TrainingRun) -> None:
    try:
        run.save()
    except InputError as error:
        raise InputError(f"{error}\n{run.rescue()}") from error


def _note(now: RunProgress, save_failing: bool) -> str:
    total = "" if now.budget == NO_BUDGET else f"/{now.budget:,}"
    note = f"{now.done:,}{total}  {compact(now.moves_a_second)} moves/s"
    note += "" if now.score is None else f"  score {now.score:.1f}"
    if now.seconds_left is not None:
        note += f"  {time_left(now.seconds_left, now.may_be_longer)}"
    return f"{note}  not saved" if save_failing else note


def _report(run: TrainingRun, json: bool) -> None:
    save, path = run.snapshot(checkpoint=False), run.job.path
    own = ("--senses", str(run.job.plan.code.senses)) if save.inputs else ()
    quoted = command_line(f"./{path}" if str(path) in BUILT_IN else str(path), *own)
    since = " since resuming" if run.job.resumed else ""
    score = " It has not reached its first validation, so it has no score."
    if save.score is not None:
        score = f" Its champion scores {save.score:.1f} on validation games."
    say(
        f"{'Trained' if run.finished else 'Stopped at'} {save.length} "
        f"({counted(run.moves, 'move')} in {run.seconds:.1f} s{since}).{score}"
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
                "moves": run.moves,
                "seconds": run.seconds,
                "score": save.score,
                "finished": run.finished,
                **{key: getattr(save, key) for key in ("seed", "recipe", "senses")},
                **save.own_sources,
                **save.setup.facts,
            }
        )
