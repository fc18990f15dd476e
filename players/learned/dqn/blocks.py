"""Blocks of 32 float32 numbers that compiled code adds and multiplies at once, in registers.

Loops as short as a hidden layer spend most of their time starting and stopping, and LLVM vectorises
a sum only if it may reorder it. With blocks the order is fixed, so every machine gets the same
bits. Blocks exist only in compiled code; `+` and `*` work on them.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from players.learned.dqn.shape import BLOCK

_VECTOR = ir.VectorType(ir.FloatType(), BLOCK)
_ZEROS = ir.Constant(_VECTOR, None)


class BlockType(types.Type):  # type: ignore[misc]
    pass


_block = BlockType("Block")
register_model(BlockType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))
_instruction: Callable[[Callable[..., Any]], Callable[..., Any]] = intrinsic


@_instruction
def load(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    """`matrix[row, column : column + BLOCK]`"""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, matrix, *arguments), align=4)

    return _block(_checked(matrix), types.intp, types.intp), emit


@_instruction
def store(_: Any, matrix: Any, row: Any, column: Any, block: Any) -> Any:
    """`matrix[row, column : column + BLOCK] = block`"""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[-1], _address(context, builder, matrix, *arguments[:-1]), align=4)

    return types.none(_checked(matrix), types.intp, types.intp, _block), emit


@_instruction
def repeated(_: Any, number: Any) -> Any:
    """A block that has this number in every place."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_ZEROS, arguments[0], ir.IntType(32)(0))
        return _pick(builder, first, [0] * BLOCK)

    return _block(types.float32), emit


@_instruction
def where_positive(_: Any, test: Any, block: Any) -> Any:
    """`numpy.where(test > 0, block, 0)`"""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", arguments[0], _ZEROS), arguments[1], _ZEROS)

    return _block(_block, _block), emit


@_instruction
def total(_: Any, block: Any) -> Any:
    """The sum of a block, folded in half again and again."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        rest = arguments[0]
        while half := rest.type.count // 2:
            low, high = list(range(half)), list(range(half, 2 * half))
            rest = builder.fadd(_pick(builder, rest, low), _pick(builder, rest, high))
        return builder.extract_element(rest, ir.IntType(32)(0))

    return types.float32(_block), emit


def _checked(matrix: Any) -> Any:
    if (matrix.dtype, matrix.ndim, matrix.layout) != (types.float32, 2, "C"):
        raise TypeError(f"blocks are in contiguous float32 matrices, not in {matrix}")
    return matrix


def _address(context: Any, builder: Any, kind: Any, matrix: Any, row: Any, column: Any) -> Any:
    array = context.make_array(kind)(context, builder, matrix)
    first = cgutils.get_item_pointer(
        context, builder, kind, array, [row, column], boundscheck=context.enable_boundscheck
    )
    return builder.bitcast(first, _VECTOR.as_pointer())


def _pick(builder: Any, vector: Any, places: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(ir.IntType(32), len(places)), places)
    return builder.shuffle_vector(vector, vector, mask)


def _define_operator(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    @_instruction
    def apply(_: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return getattr(builder, instruction)(*arguments)

        return _block(_block, _block), emit

    def for_blocks(left, right):  # type: ignore[no-untyped-def]
        return (lambda left, right: apply(left, right)) if left == right == _block else None

    overload(operation)(for_blocks)


_define_operator(operator.add, "fadd")
_define_operator(operator.mul, "fmul")
