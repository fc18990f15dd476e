"""`snaketui experiment`."""

import os
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from players.system.errors import InputError
from snaketui.cli.choices import TrainingOptions, with_training_options
from snaketui.cli.options import at_home, file_to_write, is_folder
from snaketui.cli.output import print_json, progress_bar, say
from snaketui.cli.stopping import stop_signals
from snaketui.wording import counted, duration

if TYPE_CHECKING:
    from players.experiments.design import Design
    from players.experiments.journal import Journal


@with_training_options
def experiment(
    asked: TrainingOptions,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=A,B",
            help="A setting and its values; the others are compared with the first. "
            "Repeat it for every combination. Inputs go off with off=none,hunger.",
        ),
    ] = None,
    one_at_a_time: Annotated[
        bool, typer.Option("--one-at-a-time", help="Change each setting alone; no combinations.")
    ] = False,
    seeds: Annotated[int, typer.Option(metavar="N", help="Training runs for each variant.")] = 10,
    games: Annotated[
        int, typer.Option(metavar="N", help="Held-out games for each run's champion.")
    ] = 200,
    measure: Annotated[
        Literal["score", "moves-to-win"],
        typer.Option(metavar="NAME", help="What to compare: score or moves-to-win."),
    ] = "score",
    out: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="The file of runs, or its folder; default, your experiments."
        ),
    ] = None,
    csv: Annotated[
        Path | None,
        typer.Option(
            parser=file_to_write, metavar="FILE", help="Write a row for each run, as CSV."
        ),
    ] = None,
    curves: Annotated[
        Path | None,
        typer.Option(
            parser=file_to_write, metavar="FILE", help="Write the learning curves, as CSV."
        ),
    ] = None,
) -> None:
    """Compare settings over many training runs. The same command resumes."""
    from players.arena.contest import all_cores
    from players.experiments import sheets
    from players.experiments.design import make_design, read_variations, training_seeds
    from players.experiments.journal import as_recorded, journal_in, open_journal
    from players.system.home import home
    from players.system.values import read_value

    choices = asked.choices()
    design = make_design(
        asked.kind,
        read_variations(vary or ()),
        choices,
        games=games,
        budget=asked.budget(),
        minutes=asked.minutes,
        one_at_a_time=one_at_a_time,
    )
    run_seeds = training_seeds(design, read_value(choices.get("seed", 0), int), seeds)
    path = at_home(Path(out) if out else None) or home() / "experiments"
    if not out or is_folder(out):
        path = journal_in(path, design)
    files = [os.path.realpath(each) for each in (path, csv, curves) if each]
    if len(set(files)) < len(files):
        raise InputError("--out, --csv and --curves each need a file of their own.")
    design = as_recorded(path, design)
    for sheet in filter(None, (csv, curves)):
        sheets.check_sheet(sheet, design)

    with open_journal(path, design, run_seeds) as journal:
        status = _run(journal, asked.workers or all_cores())
    _report(design, run_seeds, journal, path, measure, asked.json)
    if csv:
        sheets.write_runs(csv, design, journal.trials)
    if curves:
        sheets.write_curves(curves, design, journal.trials)
    raise typer.Exit(status)


def _run(journal: "Journal", cores: int) -> int:
    """Returns the exit status."""
    from players.experiments.workers import WorkerLost
    from players.learned.clock import Stopwatch

    kept, total = len(journal.trials), len(journal.wanted)
    if kept:
        say(f"{kept:,} of {counted(total, 'run')} finished earlier.")
    stopwatch, seconds = Stopwatch(), 0.0
    with progress_bar() as bar, stop_signals() as received, closing(journal.run(cores)) as work:
        note = "getting ready; the first time, it compiles"
        task = bar.add_task("Experiment", total=total, completed=kept, note=note)
        try:
            for done in work:
                lap = stopwatch.lap()
                if received:
                    break
                if done:
                    note = f"{len(journal.trials):,}/{total:,} runs"
                    if (seconds := seconds + lap) > 2:
                        note += f"  {duration(seconds * max(0, total - kept - done) / done)} left"
                    bar.update(task, completed=kept + done, note=note)
        except WorkerLost:
            if not received:  # a request to stop may reach the workers too, as on Windows
                raise
    return 128 + received[0] if received else 0


def _report(
    design: "Design", seeds: range, journal: "Journal", path: Path, compared: str, json: bool
) -> None:
    """An unfinished experiment gets no verdict: stopping when it looks good would bias one."""
    from players.experiments.findings import Measure, findings_of
    from players.experiments.verdict import verdict
    from players.learned.kinds import save_type

    trials, total, measure = journal.trials, len(journal.wanted), Measure(compared)
    findings = findings_of(design, trials, measure) if len(trials) == total else []
    if json:
        print_json(
            {
                "kind": design.learner,
                "path": str(path),
                "finished": bool(findings),
                save_type(design.learner).unit: design.budget,
                "minutes": design.minutes,
                "seeds": list(seeds),
                "rules": design.board.rules,
                "size": design.board.size,
                "games": design.games,
                "first_game": design.first_game,
                "measure": measure,
                "verdict": "\n".join(verdict(findings, measure)) if findings else None,
                "variants": findings,
                "runs": trials,
            }
        )
    elif findings:
        from snaketui.cli.findings import print_findings

        print_findings(design, findings, measure)
    if not findings:
        say(f"Stopped after {len(trials):,} of {counted(total, 'run')}. The same command resumes.")
    say(f"The runs are kept in {path}")
