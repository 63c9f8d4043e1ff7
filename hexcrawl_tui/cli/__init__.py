"""The `hexcrawl` command. Each command imports what it needs when it runs, to start quickly."""

import gc
import os
import sys
from typing import Any

from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.text import printable


def run(arguments: list[str]) -> int:
    """Gives the exit status: 2 for a refusal."""
    from hexcrawl_tui.cli.commands import dispatch

    try:
        dispatch(arguments)
        sys.stdout.flush()
    except Refusal as refusal:
        print(printable(str(refusal)), file=sys.stderr)
        return 2
    except SystemExit as leaving:  # after --help
        return int(leaving.code or 0)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(f"{error.filename or 'hexcrawl'}: {error.strerror}.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def main() -> None:
    gc.disable()  # Starting up makes many objects and no garbage. The app turns it on again.
    streams: tuple[Any, ...] = sys.stdin, sys.stdout, sys.stderr
    for stream in filter(None, streams):
        stream.reconfigure(errors="replace")
    status = run(sys.argv[1:])
    gc.freeze()  # so that leaving does not examine them either
    sys.exit(status)
