"""Where campaigns, samples and themes are kept."""

import os
from itertools import chain, count
from pathlib import Path

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import slug
from hexcrawl_tui.files import CAMPAIGN

_PACKAGE = Path(__file__).parents[2]


def home() -> Path:
    """Find the user's data folder."""
    if named := os.environ.get("HEXCRAWL_HOME"):
        return Path(named).expanduser()
    from platformdirs import user_data_path

    return user_data_path("hexcrawl", appauthor=False)


def cache_folder() -> Path:
    return home() / ".cache"


def shipped_folder(name: str) -> Path:
    """Find `saves` or `themes`: inside the package once installed, and beside it in a checkout."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


def campaign_folder(name: str) -> Path:
    """Find a campaign by its path, or by a bare name in the data folder if none here has it."""
    if not name.strip() or "\0" in name:
        raise Refusal("Give the campaign's folder, or its name in the data folder.")
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (leaves an unknown ~user as it is)
    if path.name.lower() == CAMPAIGN:
        return path.parent
    bare = path.name == name and name not in (".", "..")
    return home() / name if bare and not os.path.isdir(path) else path  # noqa: PTH112 (never raises)


def free_folder(title: str) -> Path:
    """Name a folder in the user's data folder after a title, with a number if that is taken."""
    names = chain([slug(title)], (f"{slug(title)}-{number}" for number in count(2)))
    return next(path for name in names if not (path := home() / name).exists())
