"""Single processor instructions that Python has no operator for. Only kernels may call them."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from solvers.jit.lowering import item_address
from solvers.jit.memory import Span

_INT = types.int64


def _count_bits(_typing: Any, word: Any) -> Any:
    return _INT(_INT), lambda _context, builder, _call, values: builder.ctpop(*values)


def _lowest_bit(_typing: Any, word: Any) -> Any:
    defined_at_zero = ir.IntType(1)(0)
    return _INT(_INT), lambda _context, builder, _call, values: builder.cttz(
        *values, defined_at_zero
    )


def _shift_down(_typing: Any, word: Any, places: Any) -> Any:
    return _INT(_INT, _INT), lambda _context, builder, _call, values: builder.lshr(*values)


def _prefetch(_typing: Any, span: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, _call: Any, values: Any) -> Any:
        address = item_address(context, builder, span, *values)
        flag = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, flag, flag, flag])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for_reading, keep_close, as_data = flag(0), flag(3), flag(1)
        builder.call(function, [address, for_reading, keep_close, as_data])
        return context.get_dummy_value()

    return types.none(span, _INT), emit


count_bits: Callable[[int], int] = intrinsic(_count_bits)
lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
"""The place of the lowest set bit, or 64 if there is none."""
shift_down: Callable[[int, int], int] = intrinsic(_shift_down)
"""`word >> places` without copying the sign, for 0 to 63 places."""
prefetch: Callable[[Span[Any], int], None] = intrinsic(_prefetch)
"""Start to bring `span[index]` into the cache."""
