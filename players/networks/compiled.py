"""The NEAT library's evaluator, for our kernels. Unlike `neat.kernels`, this imports no Numba."""

from neat import evaluator
from players.jit.kernels import jitable, kernel

for _function in evaluator.STEP_FUNCTIONS:
    jitable(_function)

step = evaluator.step
run_rows = kernel(evaluator.run_rows)
