"""The picture at the top of the start screen."""

import re

from hexcrawl_tui.screen.lines import Line

_NAME = r"""
 _                                      _
| |__   _____  _____ _ __ __ ___      _| |
| '_ \ / _ \ \/ / __| '__/ _` \ \ /\ / / |
| | | |  __/>  < (__| | | (_| |\ V  V /| |
|_| |_|\___/_/\_\___|_|  \__,_| \_/\_/ |_|
"""
_LAND = r"""
 ___     ___     ___     ___
/& &\___/^ ^\___/n n\___/~ ~\
\___/=o=\___/(@)\___/ # \___/
/, ,\___/=o=\___/" "\___/~ ~\
\___/   \___/   \___/   \___/
"""
_ROLES = {
    "& &": "=#3f9b52", "^ ^": "=#a8a39c", "n n": "=#b9a15a", "~ ~": "=#3f7fd0", ", ,": "=#8fb35a",
    '" "': "=#5f9a88", "=o=": "road", "(@)": "party", " # ": "name",
}  # fmt: skip
_HEX_CONTENTS = re.compile(f"({'|'.join(map(re.escape, _ROLES))})")
_NAME_WIDTH, _LAND_WIDTH = 43, 29


def banner(width: int, height: int) -> list[Line]:
    """Draw the name beside some hexes. A small terminal gets less of it."""
    if height < 22 or width < _NAME_WIDTH:
        return [(("hexcrawl", "title"),)]
    lines: list[Line] = []
    for name, land in zip(_NAME.splitlines()[1:], _LAND.splitlines()[1:], strict=True):
        pieces = _HEX_CONTENTS.split(land) if width >= _NAME_WIDTH + _LAND_WIDTH else []
        hexes = ((piece, _ROLES.get(piece, "dim")) for piece in pieces)
        lines.append(((name.ljust(width - _LAND_WIDTH), "title"), *hexes))
    return lines
