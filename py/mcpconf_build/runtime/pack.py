"""Runs inside Pyodide: compiles site-packages, and the part of the standard library that it can reach.

Stock start-up is mostly spent compiling the standard library, and all of it compiled is too large for the page.
What is kept is found by reading every `import` statement, also those inside functions, not by watching a run:
an import on a path that no test takes is still packed.
"""

from __future__ import annotations

import ast
import io
import json
import marshal
import re
import site
import sys
import tomllib
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module, reload
from importlib.machinery import FrozenImporter
from importlib.util import MAGIC_NUMBER, resolve_name
from pathlib import Path
from types import CodeType
from typing import Any
from unittest.mock import patch

# The interpreter's C code and Pyodide's JavaScript import these, so no statement has to name them.
CODECS = (
    "ascii cp437 cp850 cp1252 idna latin_1 raw_unicode_escape unicode_escape "
    "utf_16 utf_16_be utf_16_le utf_32 utf_32_le utf_8_sig"
)
IMPORTED_FROM_OUTSIDE = (
    *("__future__", "_pylong", "_strptime", "numbers", "site", "traceback", "zipimport", "encodings.utf_8"),
    *("_pyodide._future_helper", "_pyodide.docstring", "_pyodide.jsbind", "pyodide.code"),
    *(f"encodings.{name}" for name in CODECS.split()),
)
# The standard library reaches these only from its self-tests, its prompt, its fallbacks for missing C code, and its
# support for networks, processes, files and packaging. run_pack.mjs fails the build if our code imports one.
LEFT_OUT = (
    *("_pydatetime", "_pyrepl", "argparse", "doctest", "getopt", "pdb", "pydoc", "rlcompleter", "statistics"),
    *("tracemalloc", "unittest", "ctypes", "email", "ftplib", "http", "multiprocessing", "tarfile"),
    *("urllib.request", "xml", "xmlrpc", "importlib.metadata", "importlib.readers", "importlib.resources"),
    *("compression", "pickle", "selectors", "shutil", "subprocess", "tempfile", "zipfile"),
)
# At start-up Pyodide sets up its event loop, its package loader, its own help texts and the colours of tracebacks. The
# page uses none, so these take their place, with just the names that are looked up. If a newer Pyodide needs more, the
# build fails.
STAND_INS = {
    "_pyodide/docstring.py": b"def get_cmeth_docstring(function): return ''",
    "_colorize.py": (
        b"class get_theme:\n"
        b"    def __init__(self, **options): self.traceback = self\n"
        b"    def __getattr__(self, name): return ''\n"
        b"def can_colorize(file=None): return False"
    ),
    "asyncio/__init__.py": b"class InvalidStateError(Exception): pass\nget_event_loop = None",
    "pyodide/webloop.py": b"def _initialize_event_loop(): pass",
    "pyodide/_package_loader.py": (
        b"import pathlib, site\n"
        b"SITE_PACKAGES = DSO_DIR = pathlib.Path(site.getsitepackages()[0])\n"
        b"def init_loaded_packages(): pass"
    ),
}
# Python imports these before, or for, sitecustomize.py.
BEFORE_THE_STORE = ("encodings/", "__future__.py")
STANDARD_WITH_PATTERNS = ("gettext", "json.decoder", "json.encoder", "json.scanner", "textwrap", "tokenize")
# An entry of CPython's location table. A unit of code is two bytes.
EIGHT_UNITS_ON_ONE_LINE = b"\xef\x00"
COMMAND_FILES = ("mcpconf/cli/", "mcpconf/lsp/", "markdown_it/cli/", "mcpconf/__main__.py")


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def imports(path: str, source: bytes) -> Iterator[str]:
    """Every name that an import statement in this file could load as a module."""
    package = path.rpartition("/")[0].replace("/", ".")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{base}.{alias.name}" for alias in node.names)


def reachable(library: Mapping[str, bytes], roots: Iterable[str]) -> list[str]:
    """The paths in `library` that importing `roots` can lead to."""
    unseen = {module_name(path): path for path in library if path.endswith(".py")}
    found, pending = [], list(roots)
    while pending:
        name = pending.pop()
        if any(f"{name}.".startswith(f"{module}.") for module in LEFT_OUT):
            continue
        if "." in name:
            pending.append(name.rpartition(".")[0])
        if path := unseen.pop(name, None):
            found.append(path)
            pending.extend(imports(path, library[path]))
    return sorted(found)


def without_positions(code: CodeType) -> CodeType:
    """Drop the line numbers, which are a third of the compressed code. The page shows no traceback."""
    inner = tuple(without_positions(one) if isinstance(one, CodeType) else one for one in code.co_consts)
    return code.replace(co_consts=inner, co_linetable=EIGHT_UNITS_ON_ONE_LINE * (len(code.co_code) // 16 + 1))


def without_notes(tree: ast.Module) -> ast.Module:
    """Drop the docstrings and the functions' annotations. Unlike `optimize`, this keeps each `assert`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node) is not None:
            node.body = node.body[1:] or [ast.copy_location(ast.Pass(), node.body[0])]
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return tree


def compiled(path: str, source: bytes, *, is_standard: bool) -> CodeType:
    tree = ast.parse(source) if is_standard else without_notes(ast.parse(source))
    return without_positions(compile(tree, path, "exec", dont_inherit=True, optimize=2 if is_standard else 0))


def bytecode(path: str, source: bytes) -> bytes:
    # With no source beside it, the rest of a .pyc header is not read.
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(compiled(path, source, is_standard=True))


def library_zip(sources: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, source in sources.items():
            archive.writestr(zipfile.ZipInfo(f"{path}c"), bytecode(path, source))
    return buffer.getvalue()


def compiled_patterns(modules: Iterable[str]) -> dict[tuple[str, int], object]:
    """What `re` hands to its engine for each pattern that `modules`, or those that every start loads, declare."""
    compiler: Any = import_module("re._compiler")
    at_every_start = list(map(import_module, STANDARD_WITH_PATTERNS))
    re.purge()
    at_once = patch("mcpconf.base.patterns.regex", re.compile)
    with at_once, patch.object(compiler, "compile", wraps=compiler.compile) as compiling:
        for loaded in at_every_start:
            reload(loaded)
        for module in modules:
            import_module(module)
    programs: dict[tuple[str, int], object] = {}
    with patch("_sre.compile", lambda *arguments: arguments):
        for call in compiling.call_args_list:
            _pattern, flags, code, *groups = compiler.compile(*call.args)
            programs[call.args[0], int(call.args[1])] = (int(flags), list(map(int, code)), *groups)
    return programs


def store(code: Mapping[str, CodeType], programs: Mapping[tuple[str, int], object]) -> dict[str, bytes]:
    """Make the store that sitecustomize.py reads, with an index of the size and the offset of each item."""
    contents = io.BytesIO()

    def put(item: Any) -> tuple[int, int]:
        offset = contents.tell()
        return contents.write(marshal.dumps(item)), offset

    modules = {module_name(path): put(item) for path, item in code.items()}
    packages = frozenset(module_name(path) for path in code if path.endswith("/__init__.py"))
    index = marshal.dumps((modules, packages, {key: put(program) for key, program in programs.items()}))
    return {"store.bin": contents.getvalue(), "store-index.bin": index}


def with_catalogue_parsed(installed: Mapping[str, bytes]) -> dict[str, bytes]:
    """Put the catalogue's contents in the place of its files and their reader, as TOML is slow to parse here."""
    paths = [path for path in installed if path.startswith("mcpconf/catalogue/") and not path.endswith(".py")]
    contents = {Path(path).stem: tomllib.loads(installed[path].decode()) for path in paths if path.endswith(".toml")}
    others = {path: data for path, data in installed.items() if path not in paths}
    return others | {"mcpconf/catalogue/toml_files.py": f"read = {contents!r}.__getitem__".encode()}


def pack() -> tuple[dict[str, bytes], list[str]]:
    """The page's files, and the standard modules that the installed code names."""
    with zipfile.ZipFile(next(entry for entry in sys.path if entry.endswith(".zip"))) as archive:
        library = {name: archive.read(name) for name in archive.namelist()} | STAND_INS
    folder = Path(site.getsitepackages()[0])
    installed = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and path.parent.name != "__pycache__" and ".dist-info" not in str(path)
    }
    installed = with_catalogue_parsed(
        {path: data for path, data in installed.items() if not path.startswith(COMMAND_FILES)}
    )
    sources = {path: data for path, data in installed.items() if path.endswith(".py")}
    sources = {f"{path.partition('/')[0]}/__init__.py": b"" for path in sources if "/" in path} | sources
    named = {name for path, source in sources.items() for name in imports(path, source)}
    kept = reachable(library, [*IMPORTED_FROM_OUTSIDE, *map(module_name, STAND_INS), *named])
    standard = {path: library[path] for path in kept if not FrozenImporter.find_spec(module_name(path))}
    early = {path: standard.pop(path) for path in kept if path.startswith(BEFORE_THE_STORE)}
    code = {path: compiled(path, data, is_standard=path in standard) for path, data in (standard | sources).items()}

    # Not a zip, because gettext opens its catalogues as real files: the worker cuts this up by the index.
    files = {path: data for path, data in installed.items() if path not in sources}
    files["sitecustomize.pyc"] = bytecode("sitecustomize.py", Path(__file__).with_name("sitecustomize.py").read_bytes())
    files |= store(code, compiled_patterns(module_name(path) for path in sources if path.startswith("mcpconf/")))
    packed = {
        "python_stdlib.zip": library_zip(early),
        "site-packages.bin": b"".join(files.values()),
        "site-packages.json": json.dumps([(path, len(data)) for path, data in files.items()]).encode(),
    }
    return packed, sorted({*named, *(name.rpartition(".")[0] for name in named)} & set(map(module_name, library)))
