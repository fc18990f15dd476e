"""What `snaketui experiment` does: run what is missing, and report."""

import os
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from players.arena.contest import all_cores
from players.experiments import sheets
from players.experiments.baseline import Baseline, compared, play_baseline
from players.experiments.design import Design, make_design, read_variations, training_seeds
from players.experiments.findings import Measure, findings_of
from players.experiments.journal import Journal, as_recorded, journal_in, open_journal
from players.experiments.verdict import verdict
from players.experiments.workers import WorkerLost
from players.learned.clock import Stopwatch
from players.learned.kinds import save_type
from players.roster.lookup import find_player
from players.system.errors import InputError
from players.system.files import FileError
from players.system.home import home, user_folders
from players.system.names import typed_path
from players.system.values import read_value
from snaketui.cli.findings import print_findings
from snaketui.cli.options import is_folder
from snaketui.cli.output import print_json, progress_bar, say
from snaketui.cli.stopping import stop_signals
from snaketui.cli.training_options import TrainingOptions
from snaketui.wording import counted, duration


def run_experiment(
    asked: TrainingOptions,
    *,
    vary: Sequence[str],
    one_at_a_time: bool,
    seeds: int,
    games: int,
    measure: str,
    baselines: Sequence[str],
    champions: Path | None,
    out: str | None,
    csv: Path | None,
    curves: Path | None,
) -> int:
    """Returns the exit status."""
    choices, cores = asked.choices(), asked.workers or all_cores()
    rivals = [find_player(name, user_folders()) for name in baselines]
    design = make_design(
        asked.kind,
        read_variations(vary),
        choices,
        games=games,
        budget=asked.budget(),
        minutes=asked.minutes,
        one_at_a_time=one_at_a_time,
    )
    run_seeds = training_seeds(design, read_value(choices.get("seed", 0), int), seeds)
    path = typed_path(out) if out else home() / "experiments"
    if not out or is_folder(out):
        path = journal_in(path, design)
    files = [os.path.realpath(each) for each in (path, csv, curves) if each]
    if len(set(files)) < len(files):
        raise InputError("--out, --csv and --curves each need a file of their own.")
    design = as_recorded(path, design)
    for sheet in filter(None, (csv, curves)):
        sheets.check_sheet(sheet, design)
    if champions and os.path.lexists(champions) and not champions.is_dir():
        raise FileError(champions, "this is a file. Name a folder for the champions.")

    played = [play_baseline(each, design, cores, sys.stderr.write) for each in rivals]
    with open_journal(path, design, run_seeds) as journal:
        status = _run(journal, cores, champions)
    _report(design, run_seeds, journal, path, played, Measure(measure), asked.json)
    if champions:
        say(f"The champions are in {champions}")
    if csv:
        sheets.write_runs(csv, design, journal.trials)
    if curves:
        sheets.write_curves(curves, design, journal.trials)
    return status


def _run(journal: Journal, cores: int, champions: Path | None) -> int:
    """Returns the exit status."""
    total = len(journal.wanted)
    kept = total - len(journal.missing(champions))
    if kept:
        say(f"{kept:,} of {counted(total, 'run')} finished earlier.")
    stopwatch, seconds = Stopwatch(), 0.0
    received: list[int] = []
    with (
        progress_bar() as bar,
        stop_signals(received),
        closing(journal.run(cores, champions)) as work,
    ):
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
    design: Design,
    seeds: range,
    journal: Journal,
    path: Path,
    played: Sequence[Baseline],
    measure: Measure,
    json: bool,
) -> None:
    """An unfinished experiment gets no verdict: stopping when it looks good would bias one."""
    trials, total = journal.trials, len(journal.wanted)
    findings = findings_of(design, trials, measure) if len(trials) == total else []
    baselines = [compared(each, findings, measure) for each in played]
    if json:
        print_json(
            {
                "kind": design.learner,
                "path": str(path),
                "finished": bool(findings),
                save_type(design.learner).unit: design.budget,
                "minutes": design.minutes,
                "seeds": list(seeds),
                **design.board.facts,
                "games": design.games,
                "first_game": design.first_game,
                "measure": measure,
                "verdict": "\n".join(verdict(findings, measure)) if findings else None,
                "variants": findings,
                "curve_unit": design.unit,
                "baselines": baselines,
                "runs": trials,
            }
        )
    elif findings:
        print_findings(design, findings, baselines, measure)
    if not findings:
        say(f"Stopped after {len(trials):,} of {counted(total, 'run')}. The same command resumes.")
    say(f"The runs are kept in {path}")
