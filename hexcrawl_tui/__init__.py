"""Run tabletop hexcrawls in the terminal."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 (pip checks this, but a checkout can be run directly)
    sys.exit("hexcrawl needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")
