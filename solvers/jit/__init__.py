"""The dialect that kernels are written in. Only this package touches Numba.

Kernels keep their state in `Struct`s and spans, which Python allocates and kernels reach through
one pointer. Every integer in a kernel is an int64, whatever width it is stored in.
"""

from solvers.jit.decorators import entry, inlined, kernel
from solvers.jit.intrinsics import count_bits, lowest_bit, prefetch, shift_down
from solvers.jit.memory import (
    Bits,
    Bytes,
    Fixed,
    Float32,
    Int8,
    Int16,
    Int32,
    Ints,
    Longs,
    Records,
    Rows,
    Shorts,
    Span,
    Struct,
)

__all__ = [
    "Bits",
    "Bytes",
    "Fixed",
    "Float32",
    "Int8",
    "Int16",
    "Int32",
    "Ints",
    "Longs",
    "Records",
    "Rows",
    "Shorts",
    "Span",
    "Struct",
    "count_bits",
    "entry",
    "inlined",
    "kernel",
    "lowest_bit",
    "prefetch",
    "shift_down",
]
