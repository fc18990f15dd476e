"""Compiles a helper only as far as its callers need.

Numba optimises each helper together with everything below it and makes machine code of the result,
which only its callers' copies ever run. Leaving all that to the kernel saves a quarter of the
compiling time, and the kernel is as fast. This reaches into Numba, hence its pinned version.
"""

from collections.abc import Callable
from typing import Any

from numba.core import codegen, compiler


class _LinkOnlyLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class LinkOnlyCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        context = self.state.targetctx
        self.state.library = _LinkOnlyLibrary(context.codegen(), function.__qualname__)
        self.state.flags.no_compile = True
        compiled = super().compile_extra(function)
        key = [function].copy  # never called: Numba files code under a built-in function object
        context.insert_user_function(key, compiled.fndesc, [compiled.library])
        return compiled._replace(entry_point=key)
