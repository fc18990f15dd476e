"""The evaluator, compiled. Import `step` from here to call it inside a Numba kernel.

Nothing here is cached on disk: a caller that caches its own kernel gets the evaluator with it.
"""

from numba import njit
from numba.extending import register_jitable

from neat import evaluator
from neat.evaluator import step

__all__ = ["run_rows", "step"]

for _function in evaluator.STEP_FUNCTIONS:
    # None divides by zero, and inlining spares the arrays' reference counts.
    register_jitable(forceinline=True, error_model="numpy")(_function)

run_rows = njit(nogil=True)(evaluator.run_rows)
