"""Runs as the page's Python starts, and has `re` take its patterns ready-made from the build.

Compiling them is half of the time that the package takes to load. This relies on the insides of `re`, which is sound
only because the same pinned interpreter writes the file and reads it.
"""

import gc
import marshal
from importlib import import_module
from pathlib import Path
from typing import Any

# Loading makes many objects and no garbage, and this interpreter is the page's own.
gc.set_threshold(100_000)

_compiler: Any = import_module("re._compiler")
_from_source = _compiler.compile
_PROGRAMS = marshal.loads(Path(__file__).with_name("patterns.bin").read_bytes())


def _compile(pattern: str | bytes, flags: int = 0) -> Any:
    program = _PROGRAMS.get((pattern, flags))
    return _compiler._sre.compile(pattern, *program) if program else _from_source(pattern, flags)


_compiler.compile = _compile
