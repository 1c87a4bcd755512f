"""The `mcpconf` command. All of the package's input and output is here."""

from __future__ import annotations

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence

from mcpconf.base.messages import Translator, _
from mcpconf.cli.console import FAILED, UnusableFileError, complain
from mcpconf.cli.options import UsageError, parse

_INTERRUPTED, _PIPE_CLOSED = 130, 141
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main(arguments: Sequence[str] | None = None) -> int:
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    if sys.stdout is None:
        print("mcpconf: standard output is closed.", file=sys.stderr)
        return FAILED
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows, a pipe would get the ANSI code page, which lacks most characters, and other line ends.
            encoding = "utf-8" if os.name == "nt" else None
            stream.reconfigure(encoding=encoding, errors="backslashreplace", newline="\n")
    if arguments is None:
        # The process is our own. Loading makes many objects and no garbage, so searching them is wasted time.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
        arguments = sys.argv[1:]
    options = parse(arguments)
    say = Translator(options.lang)
    try:
        status: int = options.run(options, say)
        sys.stdout.flush()
    except UnusableFileError as error:
        complain(say(error.message), error.path)
        return FAILED
    except UsageError as error:
        options.refuse(say(error.message))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # Python would otherwise try once more to write the rest as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # Windows reports a closed pipe as an invalid argument.
        if isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL):
            return _PIPE_CLOSED
        complain(say(_("The output could not be written: {reason}.", reason=str(error.strerror))))
        return FAILED
    return status
