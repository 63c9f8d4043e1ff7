"""Makes Esc act at once.

Most terminals send Esc as the byte that also starts an arrow key, so Textual waits a tenth of a
second for more, whatever `ESCDELAY` says. But a terminal writes the bytes of one key together.
"""

from collections.abc import Iterable

from textual._xterm_parser import XTermParser
from textual.message import Message

_BARE, _SPELT_OUT = "\x1b", "\x1b[27u"  # The second is the kitty protocol's, which needs no wait.
_textuals_feed = XTermParser.feed


def _feed(parser: XTermParser, data: str) -> Iterable[Message]:
    return _textuals_feed(parser, _SPELT_OUT if data == _BARE else data)


def take_escape_at_once() -> None:
    """Have Textual read that byte as Esc whenever it arrives alone."""
    XTermParser.feed = _feed  # type: ignore[method-assign, assignment]
