"""The decorators that compile a function. Its annotations are its one signature."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar, cast, get_type_hints

import numba
from numba.core import compiler, config, cpu, types
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.core.typing.templates import infer_global, make_concrete_template
from numba.extending import lower_builtin

from solvers import compiling
from solvers.jit.lowering import numba_type

Function = TypeVar("Function", bound=Callable[..., Any])


class _LinkOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Holds a kernel's LLVM code for entry points to link, optimise and assemble.

    Numba would do all three again for each kernel, with everything that it calls.
    """

    def finalize(self) -> None:
        self._finalized = True


def _signature(function: Callable[..., Any]) -> Any:
    hints = get_type_hints(function)
    returns = numba_type(hints.pop("return"))
    return returns(*map(numba_type, hints.values()))


def _register(function: Function, *, force_inline: bool) -> Function:
    signature = _signature(function)

    @cache
    def compiled() -> Any:
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.nrt = False
        flags.error_model = "numpy"
        flags.forceinline = force_inline
        flags.boundscheck = bool(config.BOUNDSCHECK)
        flags.auto_parallel = cpu.ParallelOptions(False)
        typing, target = cpu_target.typing_context, cpu_target.target_context
        library = _LinkOnlyLibrary(target.codegen(), function.__qualname__)
        return compiler.compile_extra(
            typing, target, function, signature.args, signature.return_type, flags, {}, library
        )

    def call(context: Any, builder: Any, _call: Any, arguments: Any) -> Any:
        callee = compiled()
        context.add_linking_libs(
            [callee.library, *dict.fromkeys(callee.library._linking_libraries)]
        )
        if config.BOUNDSCHECK:
            return context.call_internal(builder, callee.fndesc, signature, arguments)
        # Nothing else in a kernel raises, so its status needs no test.
        return context.call_internal_no_propagate(builder, callee.fndesc, signature, arguments)[1]

    template = make_concrete_template(function.__name__, function, [signature])
    infer_global(function, types.Function(template))
    lower_builtin(function, *signature.args)(call)
    return function


def kernel(function: Function) -> Function:
    """Compile for other kernels to call, with positional arguments and without recursion."""
    return _register(function, force_inline=False)


def inlined(function: Function) -> Function:
    """A `kernel` that is always copied into its callers: for small and hot ones."""
    return _register(function, force_inline=True)


def entry(function: Function) -> Function:
    """Compile for Python to call, with structs and numbers. It runs without the GIL."""
    # Numba reads this setting once, here; other users of Numba keep their own.
    users_directory, config.CACHE_DIR = config.CACHE_DIR, compiling.directory(function.__module__)
    try:
        jit = partial(numba.njit, nogil=True, cache=True, error_model="numpy")
        dispatcher = jit(_nrt=False, no_cfunc_wrapper=True)(function)
    finally:
        config.CACHE_DIR = users_directory
    compiling.LOADERS[function.__module__].append(
        partial(dispatcher.compile, _signature(function).args)
    )
    return cast(Function, dispatcher)
