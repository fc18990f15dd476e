"""An experiment tied to its file, which holds every finished run."""

import os
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from players.experiments.design import Design
from players.experiments.trial import Trial, champion_path
from players.experiments.workers import Workers
from players.system.errors import InputError
from players.system.files import (
    FileError,
    NewerFile,
    exclusive,
    read_json,
    write_json,
)

KIND = "experiment"
_REPORT_SECONDS = 0.1


class JournalFile(Struct, kw_only=True, tag_field="kind", tag=KIND):
    version: int = 1
    design: Design
    runs: list[Trial]


class Journal:
    """Made by `open_journal`. Runs from other seeds than `seeds` are kept, but not reported."""

    def __init__(self, path: Path, design: Design, seeds: range, kept: list[Trial]) -> None:
        self._path, self._design = path, design
        self._trials = {(trial.variant, trial.seed): trial for trial in kept}
        # Seed by seed, so that what an interrupted experiment has finished is paired.
        self.wanted = [(variant, seed) for seed in seeds for variant in range(len(design.variants))]

    @property
    def trials(self) -> list[Trial]:
        return [self._trials[task] for task in self.wanted if task in self._trials]

    def missing(self, champions: Path | None = None) -> list[tuple[int, int]]:
        """The runs to do. One whose champion is wanted in this folder, but is not there, is too."""
        return [
            task
            for task in self.wanted
            if task not in self._trials
            or (champions and not os.path.lexists(champion_path(champions, self._design, *task)))
        ]

    def run(self, cores: int, champions: Path | None = None) -> Generator[float, None, None]:
        """Does the missing runs, and yields how many of them are done a few times a second.

        Closing the iterator stops the workers.
        """
        missing = self.missing(champions)
        if not missing:
            return
        self._write()  # a file that cannot be written is found out before any work
        finished = 0
        with closing(Workers(self._design, missing, cores, champions)) as workers:
            while finished < len(missing):
                finished += self._collect(workers)
                yield finished + workers.under_way

    def _collect(self, workers: Workers) -> int:
        count = 0
        try:
            while trial := workers.next_trial(within=0 if count else _REPORT_SECONDS):
                self._trials[trial.variant, trial.seed] = trial
                count += 1
        finally:
            if count:
                self._write()
        return count

    def _write(self) -> None:
        runs = [trial for _, trial in sorted(self._trials.items())]
        write_json(
            self._path,
            JournalFile(version=self._design.file_version, design=self._design, runs=runs),
        )


def journal_in(folder: Path, design: Design) -> Path:
    """Where `folder` keeps this experiment, even if an earlier release named it otherwise."""
    usual = folder / f"{design.name}.json"
    if os.path.lexists(usual):
        return usual
    alike = sorted(folder.glob(f"{design.learner}-*.json"))
    return next((path for path in alike if as_recorded(path, design) is not design), usual)


def as_recorded(path: Path, design: Design) -> Design:
    """The design in this file if it is the same experiment, and else `design` itself.

    An earlier release's design lacks the settings that were added since, and so has another name.
    """
    with suppress(InputError):
        recorded = read_json(path, JournalFile, KIND).design
        if recorded.retyped() == design:
            return recorded
    return design


@contextmanager
def open_journal(path: Path, design: Design, seeds: range) -> Iterator[Journal]:
    """Holds the file meanwhile. One that is there already must be this experiment's."""
    with exclusive(path):
        yield Journal(path, design, seeds, _kept(path, design) if os.path.lexists(path) else [])


def _kept(path: Path, design: Design) -> list[Trial]:
    fix = "It is left as it is: name another file with --out."
    try:
        contents = read_json(path, JournalFile, KIND)
    except NewerFile:
        raise
    except FileError as error:
        raise FileError(path, f"{error.reason}\n{fix}") from error
    if differing := [
        name
        for name in Design.__struct_fields__
        if getattr(contents.design, name) != getattr(design, name)
    ]:
        raise FileError(path, f'this holds another experiment (see its "{differing[0]}").\n{fix}')
    return contents.runs
