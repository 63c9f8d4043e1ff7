"""One edit to one of a campaign's files."""

from typing import Any, NamedTuple

CAMPAIGN_FILE = "campaign.toml"

Path = tuple[str | int, ...]


class NewKey(NamedTuple):
    """As a change's value, it renames the last key of the path and leaves what is under it."""

    name: str


class Change(NamedTuple):
    """Puts `value` at `path`, making any missing tables on the way.

    The value is plain builtins. `None` removes the key, table or array item, and an index equal
    to an array's length appends. A list of changes is applied in order.
    """

    path: Path
    value: Any
    file: str = CAMPAIGN_FILE
