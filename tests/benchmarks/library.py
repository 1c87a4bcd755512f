"""The speed of the library, as ratios of things that are measured in turn in one process."""

import gc
import json
import time
import tracemalloc
from json import decoder, scanner
from statistics import median

import mcpconf


def entry(number):
    """Four common sorts of server, with no two values alike."""
    match number % 4:
        case 0:
            return {"command": "npx", "args": ["-y", f"@example/notes-{number}", f"/srv/notes/{number}"]}
        case 1:
            env = {"NOTES_API_KEY": f"${{NOTES_KEY_{number}}}", "REGION": f"north-{number}"}
            return {"command": "uvx", "args": [f"notes-{number}==1.2.0"], "env": env}
        case 2:
            headers = {"Authorization": f"Bearer ${{TOKEN_{number}}}"}
            return {"type": "http", "url": f"https://notes-{number}.example.com/mcp", "headers": headers}
    args = ["run", "-i", "--rm", "-e", "DB_PASSWORD", f"example/notes-{number}:1.0"]
    return {"command": "docker", "args": args, "env": {"DB_PASSWORD": f"plum-otter-{number}"}}


def sound(servers):
    return json.dumps({"mcpServers": {f"notes-{number}": entry(number) for number in range(servers)}}, indent=2)


def broken(servers):
    """With a trailing comma in every server, and a number in the place of a string in every fourth."""
    return sound(servers).replace("\n    }", ",\n    }").replace('"--rm"', "1")


def pure_python_decode(text):
    """`json.loads` with both of its C parts, for values and for keys, swapped for their Python twins."""
    pure = json.JSONDecoder()
    pure.parse_string = decoder.py_scanstring
    pure.scan_once = scanner.py_make_scanner(pure)
    native, decoder.scanstring = decoder.scanstring, decoder.py_scanstring
    try:
        return pure.decode(text)
    finally:
        decoder.scanstring = native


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


def measure(rounds):
    """Rows of a name, a ratio and its target."""
    text = sound(2000)
    yield (
        "check, 2,000 servers / pure-Python decoder",
        time_ratio((mcpconf.check, text), (pure_python_decode, text), rounds),
        25,
    )
    for function, make in ((mcpconf.check, sound), (mcpconf.fix, broken), (mcpconf.redact, sound)):
        large, small = (function, make(5000)), (function, make(500))
        yield f"{function.__name__}, 5,000 / 500 servers, time", time_ratio(large, small, rounds), 13
        yield f"{function.__name__}, 5,000 / 500 servers, memory", peak_bytes(*large) / peak_bytes(*small), 13
