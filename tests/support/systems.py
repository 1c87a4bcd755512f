"""Marks the tests that cannot run on every system."""

import os

import pytest

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs sh, signals, symbolic links or POSIX file names")
