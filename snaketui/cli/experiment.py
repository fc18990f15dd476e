"""`snaketui experiment`."""

import os
import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from players.system.errors import InputError
from snaketui.cli import options
from snaketui.cli.choices import budget_from, choices_from, list_settings
from snaketui.cli.options import at_home
from snaketui.cli.output import print_json, progress_bar, say
from snaketui.cli.stopping import stop_signals
from snaketui.wording import counted, duration

if TYPE_CHECKING:
    from players.experiments.design import Design
    from players.experiments.journal import Journal


def experiment(
    kind: options.Learner,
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
    generations: options.Generations = None,
    steps: options.Steps = None,
    minutes: Annotated[
        float | None, typer.Option(metavar="M", help="Processor time for each run.")
    ] = None,
    recipe: options.Recipe = None,
    senses: options.Senses = None,
    rules: options.Rules = None,
    size: options.Size = None,
    seed: options.Seed = None,
    config: options.Config = None,
    assignments: options.Assignments = None,
    workers: Annotated[
        int | None, typer.Option(min=1, max=256, metavar="N", help="Cores to use; default, all.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            callback=at_home,
            metavar="FILE",
            help="Keeps the runs; default, among your experiments.",
        ),
    ] = None,
    csv: Annotated[
        Path | None,
        typer.Option(callback=at_home, metavar="FILE", help="Write a row for each run, as CSV."),
    ] = None,
    curves: Annotated[
        Path | None,
        typer.Option(callback=at_home, metavar="FILE", help="Write the learning curves, as CSV."),
    ] = None,
    settings: Annotated[
        bool, typer.Option("--list-settings", help="List what can be varied, and stop.")
    ] = False,
    json: options.Json = False,
) -> None:
    """Compare settings over many training runs. The same command resumes."""
    from players.arena.contest import all_cores
    from players.experiments import sheets
    from players.experiments.design import make_design, read_variations, training_seeds
    from players.experiments.journal import open_journal
    from players.learned.planning import make_plan
    from players.system.values import read_value
    from snaketui.library.home import home

    named = {"recipe": recipe, "senses": senses, "rules": rules, "size": size, "seed": seed}
    choices = choices_from(kind, config, assignments, named)
    if settings:
        return list_settings(make_plan(kind, choices))
    design = make_design(
        kind,
        read_variations(vary or ()),
        choices,
        games=games,
        budget=budget_from(kind, generations, steps),
        minutes=minutes,
        one_at_a_time=one_at_a_time,
    )
    run_seeds = training_seeds(design, read_value(choices.get("seed", 0), int), seeds)
    path = out or home() / "experiments" / f"{design.name}.json"
    files = [os.path.realpath(each) for each in (path, csv, curves) if each]
    if len(set(files)) < len(files):
        raise InputError("--out, --csv and --curves each need a file of their own.")
    for sheet in filter(None, (csv, curves)):
        sheets.check_sheet(sheet, design)

    with open_journal(path, design, run_seeds) as journal:
        status = _run(journal, workers or all_cores())
    _report(design, run_seeds, journal, path, measure, json)
    if csv:
        sheets.write_runs(csv, design, journal.trials)
    if curves:
        sheets.write_curves(curves, design, journal.trials)
    raise typer.Exit(status)


def _run(journal: "Journal", cores: int) -> int:
    """Returns the exit status."""
    kept, total = len(journal.trials), len(journal.wanted)
    if kept:
        say(f"{kept:,} of {counted(total, 'run')} finished earlier.")
    started = None
    with progress_bar() as bar, stop_signals() as received, closing(journal.run(cores)) as work:
        note = "getting ready; the first time, it compiles"
        task = bar.add_task("Experiment", total=total, completed=kept, note=note)
        for done in work:
            if received:
                return 128 + received[0]
            if done:
                started = started or time.monotonic()
                note = f"{len(journal.trials):,}/{total:,} runs"
                if (seconds := time.monotonic() - started) > 2:
                    note += f"  {duration(seconds * max(0, total - kept - done) / done)} left"
                bar.update(task, completed=kept + done, note=note)
    return 0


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
