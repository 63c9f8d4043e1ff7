"""The `hexcrawl` command. Each command imports what it needs when it runs, to start quickly."""

import atexit
import errno
import gc
import io
import os
import sys
from contextlib import suppress

from hexcrawl_tui.basics.errors import Refusal, os_error_text
from hexcrawl_tui.basics.text import printable


def run(arguments: list[str]) -> int:
    """Run a command, and return its exit status: 2 for a refusal, 1 for an unforeseen error."""
    from hexcrawl_tui.commands.arguments import dispatch

    try:
        dispatch(arguments)
        sys.stdout.flush()
    except Refusal as refusal:
        print(printable(str(refusal)), file=sys.stderr)
        return 2
    except SystemExit as exit:  # after --help
        return int(exit.code or 0)
    except OSError as error:
        if not _is_closed_pipe(error):
            print(printable(os_error_text(error)), file=sys.stderr)
            return 2
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        from hexcrawl_tui.commands.output import report_crash

        report_crash(error, "Everything that was played before it is saved.")
        return 1
    return 0


def _is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of the output has left, which Windows calls an invalid argument."""
    invalid = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return invalid or isinstance(error, BrokenPipeError)


def _set_encodings() -> None:
    """Make pipes and files UTF-8 on every platform. Bytes that are not are kept, to be refused."""
    streams = (sys.stdin, "surrogateescape"), (sys.stdout, "replace"), (sys.stderr, "replace")
    for stream, errors in streams:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors=errors)


def _end_at_once(status: list[int]) -> None:
    """End without freeing each object and module in turn, which takes a twentieth of a command."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):  # Its reader may have left.
            stream.flush()
    os._exit(status[0])


def main() -> None:
    gc.disable()  # Starting up makes many objects and no garbage. The app turns it on again.
    atexit.register(_end_at_once, status := [1])  # first, so that it runs after the libraries'
    _set_encodings()
    status[0] = run(sys.argv[1:])
    sys.exit(status[0])
