"""Runs as the page's Python starts, and has it take modules and patterns ready-made from the build.

As a file, each module would cost several calls into JavaScript, and compiling the patterns would double the time that
the package takes to load. This relies on the insides of `re`, which is sound only because the same pinned interpreter
writes the file and reads it.
"""

import gc
import marshal
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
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


class _Folder:
    """Finds, lists and loads the modules of one folder."""

    def __init__(self, path: str, modules: dict[str, tuple[bytes, bool]]) -> None:
        self._path, self._modules = path, modules

    def iter_modules(self, prefix: str) -> Iterator[tuple[str, bool]]:
        return ((prefix + name, is_package) for name, (_code, is_package) in sorted(self._modules.items()))

    def find_spec(self, fullname: str, _target: ModuleType | None = None) -> ModuleSpec | None:
        name = fullname.rpartition(".")[2]
        if name not in self._modules:
            return None
        (code, is_package), path = self._modules[name], f"{self._path}/{name}"
        origin = f"{path}/__init__.py" if is_package else f"{path}.py"
        spec = ModuleSpec(fullname, self, origin=origin, loader_state=code)  # type: ignore[arg-type]
        spec.has_location, spec.submodule_search_locations = True, [path] if is_package else None
        return spec

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        exec(marshal.loads(module.__spec__.loader_state), vars(module))


for _name, _modules in marshal.loads(Path(__file__).with_name("modules.bin").read_bytes()).items():
    _path = f"{Path(__file__).parent}/{_name}".rstrip("/")
    sys.path_importer_cache[_path] = _Folder(_path, _modules)
