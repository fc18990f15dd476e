"""Moves a second of training on one core with the manual's own senses, by processor time."""

import re
import time
from contextlib import closing
from pathlib import Path

from players.learned.kinds import KINDS, save_type
from players.learned.own_training import ready_trainer
from players.learned.planning import make_plan
from players.learned.run import NO_BUDGET

SECONDS = 2
MANUAL = Path(__file__).parents[2] / "docs/your-ideas.md"


def rate(kind, **choices):
    with closing(ready_trainer(make_plan(kind, choices))) as trainer:
        started = time.process_time()
        while (seconds := time.process_time() - started) < SECONDS:
            trainer.advance(NO_BUDGET, 0.05)
        return trainer.moves / seconds


if __name__ == "__main__":
    exec(re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[0], mine := {})
    for kind in KINDS:
        role = save_type(kind).learns_from
        alone = rate(kind, senses=mine["senses"])
        both = rate(kind, senses=mine["senses"], **{role: mine[role]})
        print(f"{kind}: senses {alone:,.0f}, with {role} too {both:,.0f}")
