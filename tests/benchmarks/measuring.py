"""Ratios of things that are measured in turn, so that a busy machine slows both alike."""

import gc
import time
import tracemalloc
from statistics import median


def seconds(function, text):
    gc.collect()
    start = time.process_time()
    function(text)
    return time.process_time() - start


def peak_bytes(function, text):
    gc.collect()
    tracemalloc.start()
    function(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def time_ratio(measured, baseline, rounds):
    """Each is a function and its text."""
    seconds(*measured)
    return median(seconds(*measured) / seconds(*baseline) for _ in range(rounds))
