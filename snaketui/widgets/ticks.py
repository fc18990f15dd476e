"""Round numbers for a chart's scale."""

import math


def round_step(span: float, most: int) -> float:
    """The least of 1, 2, 5, 10, 20... (or 25, 250...) that covers `span` in `most` steps."""
    power = 10.0 ** math.floor(math.log10(span / most))
    factors = (1, 2, 2.5, 5, 10) if power >= 10 else (1, 2, 5, 10)
    return next(each * power for each in factors if each * power * most >= span * (1 - 1e-9))
