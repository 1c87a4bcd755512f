"""Run by `python3 build.py bench`. docs/measurements.md gives the method and the figures."""

import argparse
import sys

from benchmarks import bad_input, library, page

parser = argparse.ArgumentParser(prog="build.py bench")
parser.add_argument("--rounds", type=int, default=7)
rounds = parser.parse_args().rounds

missed = False
for part in (page, library, bad_input):
    for name, figure, target in part.measure(rounds):
        missed |= figure > target
        print(f"{name:<72} {figure:6.2f}  target {target}{'  MISSED' if figure > target else ''}", flush=True)
sys.exit(missed)
