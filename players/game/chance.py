"""Seeded randomness that is the same on every machine, plain or compiled.

There is no generator to carry about: a draw is a hash of a seed and a counter. Every product stays
below 2**63, so Python's integers and int64 agree.
"""

from players.jit.kernels import jitable

_LOW_32 = 0xFFFFFFFF
_SPAN = 1 << 62

# Streams derived from a game's seed. Fruit takes the streams from 0 to the top score.
PLAYER_STREAM = 1 << 20


@jitable
def _mix(value: int) -> int:
    value &= _LOW_32
    value = ((value ^ (value >> 16)) * 0x21F0AAAD) & _LOW_32
    value = ((value ^ (value >> 15)) * 0x735A2D97) & _LOW_32
    return value ^ (value >> 15)


@jitable
def derive(seed: int, index: int) -> int:
    """A number in [0, 2**62): a random draw, or the seed of an independent stream."""
    low = _mix((seed & _LOW_32) + 0x9E3779B9)
    high = _mix((seed >> 32) ^ low)
    low = _mix((low ^ index) + high)
    high = _mix(high + low + (index >> 32))
    return ((high >> 2) << 32) | _mix(low ^ high)


@jitable
def draw_below(seed: int, index: int, limit: int) -> int:
    """A whole number in [0, limit), for a limit below 2**22."""
    return ((derive(seed, index) >> 21) * limit) >> 41


@jitable
def draw_fraction(seed: int, index: int) -> float:
    """A number in [0, 1)."""
    return (derive(seed, index) >> 9) / (1 << 53)


@jitable
def training_seed(stream: int, index: int) -> int:
    """A game's seed above any that a user can name, so that no score is ever on a trained game."""
    return _SPAN | derive(stream, index)
