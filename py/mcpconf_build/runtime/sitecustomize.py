"""Runs as the page's Python starts, and has it take modules and patterns ready-made from the build.

From a file or a zip, each module would cost several calls into JavaScript, and compiling the patterns would double the
time that the package takes to load. This relies on the insides of `re`, which is sound only because the same pinned
interpreter writes the store and reads it. Until the finder is in place, only built-in modules can be imported.
"""

from __future__ import annotations

import gc
import marshal
import os
import sys
from _frozen_importlib import ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

# Loading makes many objects and no garbage, and this interpreter is the page's own.
gc.set_threshold(100_000)

_HERE = __file__.rpartition("/")[0]
_STORE = os.open(f"{_HERE}/store.bin", os.O_RDONLY)


def _load(place: tuple[int, int]) -> Any:
    return marshal.loads(os.pread(_STORE, *place))


with open(f"{_HERE}/store-index.bin", "rb") as _index:  # noqa: PTH123
    _MODULES, _PACKAGES, _PROGRAMS = marshal.loads(_index.read())


class _Importer:
    @staticmethod
    def find_spec(name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        if name not in _MODULES:
            return None
        path = f"{_HERE}/{name.replace('.', '/')}"
        origin = f"{path}/__init__.py" if name in _PACKAGES else f"{path}.py"
        spec = ModuleSpec(name, _Importer, origin=origin)  # type: ignore[arg-type]
        spec.has_location = True
        if name in _PACKAGES:
            spec.submodule_search_locations, sys.path_importer_cache[path] = [path], _Listing(name)
        return spec

    @staticmethod
    def create_module(_spec: ModuleSpec) -> None:
        return None

    @staticmethod
    def exec_module(module: Any) -> None:
        exec(_load(_MODULES[module.__name__]), vars(module))


class _Listing(_Importer):
    """Tells `pkgutil` what a package holds."""

    def __init__(self, package: str) -> None:
        self._package = package

    def iter_modules(self, prefix: str) -> Iterator[tuple[str, bool]]:
        for name in sorted(_MODULES):
            parent, _dot, own = name.rpartition(".")
            if parent == self._package:
                yield prefix + own, name in _PACKAGES


# After the built-in and the frozen modules, and before the search of the path.
sys.meta_path.insert(2, _Importer)

_compiler: Any = __import__("re")._compiler
_from_source = _compiler.compile


def _compile(pattern: str | bytes, flags: int = 0) -> Any:
    place = _PROGRAMS.get((pattern, flags))
    return _compiler._sre.compile(pattern, *_load(place)) if place else _from_source(pattern, flags)


_compiler.compile = _compile
