"""Run by `python3 build.py bench`. docs/measurements.md gives the method and the figures."""

import argparse
import sys

from benchmarks import bad_input, command, editor, library, page, scaling, tool_lists

PARTS = {
    "page": page,
    "command": command,
    "library": library,
    "scaling": scaling,
    "bad-input": bad_input,
    "editor": editor,
    "review": tool_lists,
}

parser = argparse.ArgumentParser(prog="build.py bench")
parser.add_argument("--rounds", type=int, default=7)
parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
options = parser.parse_args()

missed = False
for part in options.only:
    for name, figure, target in PARTS[part].measure(options.rounds):
        is_over = target is not None and figure > target
        missed |= is_over
        print(f"{name:<72} {figure:6.2f}" + f"  target {target}" * bool(target) + "  MISSED" * is_over, flush=True)
sys.exit(missed)
