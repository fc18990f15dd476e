"""Means with their 95% confidence intervals."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike


@lru_cache(maxsize=256)
def t_quantile(probability: float, freedom: int) -> float:
    """Student's t, for a probability above one half.

    With t = sqrt(freedom) * tan(angle), the density is a power of cos(angle).
    """
    angles = np.linspace(0, min(math.pi / 2, 12 / math.sqrt(freedom)), 4001)
    density = np.cos(angles) ** (freedom - 1)
    area = np.cumsum(density) - (density + density[0]) / 2
    angle = np.interp(2 * probability - 1, area / area[-1], angles)
    return math.sqrt(freedom) * math.tan(angle)


def margin_of_mean(values: ArrayLike, confidence: float = 0.95) -> float | None:
    """Half the width of the mean's interval. One value gives none."""
    sample = np.asarray(values, np.float64)
    if len(sample) < 2:
        return None
    quantile = t_quantile((1 + confidence) / 2, len(sample) - 1)
    return quantile * float(sample.std(ddof=1)) / math.sqrt(len(sample))
