"""What build.py does once its tools are installed."""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from mcpconf_build import (
    DIST,
    NODE_MODULES,
    ROOT,
    extension,
    offline,
    page,
    reference,
    run,
    run_module,
    translations,
    wine,
)
from mcpconf_build.server import loopback_server


def build() -> None:
    for path in (step.build() for step in (page, offline, extension)):
        print(f"Wrote {path.relative_to(ROOT)} ({path.stat().st_size / 1e6:.1f} MB)", flush=True)


def serve(port: int) -> None:
    try:
        server = loopback_server(DIST, port)
    except (OSError, OverflowError) as error:
        sys.exit(f"Could not listen on port {port} ({error}). Choose another with --port.")
    print(f"Serving http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it)", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


def compile_package() -> None:
    """Compile the package, as an install does. Where Python may not write bytecode, each start would do it."""
    run_module("compileall", "-q", "py/mcpconf")


def test(arguments: list[str]) -> None:
    run_module("ruff", "check")
    run_module("ruff", "format", "--check")
    run("node", NODE_MODULES / "prettier/bin/prettier.cjs", "--log-level=warn", "--check", "js", "py/**/*.mjs")
    run_module("mypy")
    run(Path(sys.executable).with_name("lint-imports"), "--no-cache")
    build()
    compile_package()
    run_module("pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", *arguments)


def bench(arguments: list[str]) -> None:
    build()
    compile_package()
    os.environ["PYTHONPATH"] = str(ROOT / "tests")
    run_module("benchmarks", *arguments)


def main(arguments: list[str]) -> None:
    match arguments:
        case ["test", *rest]:
            test(rest)
        case ["bench", *rest]:
            bench(rest)
        case ["wine", *rest]:
            wine.test(rest)
        case ["messages"]:
            translations.update()
        case ["docs"]:
            reference.write()
        case _:
            usage = "%(prog)s [--serve [--port N] | test [ARGS] | wine [ARGS] | bench [ARGS] | messages | docs]"
            parser = argparse.ArgumentParser(prog="build.py", usage=usage)
            parser.add_argument("--serve", action="store_true")
            parser.add_argument("--port", type=int, default=8000)
            options = parser.parse_args(arguments)
            build()
            if options.serve:
                serve(options.port)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except subprocess.CalledProcessError as failure:
        sys.exit(f"This failed: {' '.join(map(str, failure.cmd))}")
