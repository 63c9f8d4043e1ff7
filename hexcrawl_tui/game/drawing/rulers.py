"""The numbers of hexes: on the hexes themselves, and on the rulers along the map's edges."""

from hexcrawl_tui.basics.hexes import Hex, hex_at, label
from hexcrawl_tui.game.views.land import LandView

RULER_WIDTH = 3  # of the ruler at the left


class Labels:
    """Writes hex labels in one style, even when land made in play has outgrown the GM's."""

    def __init__(self, land: LandView) -> None:
        self._label, self._bounds = land.label, land.bounds
        self.dotted = "." in land.label(land.here) or any(
            "." in land.label(hex_at(*corner)) for corner in (land.bounds[:2], land.bounds[2:])
        )
        self._lettered = self.known(hex_at(1, 1)).startswith("A")

    def known(self, hex: Hex) -> str:
        if not self.dotted:
            return self._label(hex)
        return hex if "." in hex else label(hex, "03.04")

    def blank(self, hex: Hex) -> str:
        """Label a place with no hex: nothing if the number is negative or the style cannot write
        it. This cannot depend on the true map, which would show the players where it ends."""
        text = self.known(hex)
        return "" if "-" in text or ("." in text and not self.dotted) else text

    def column(self, number: int) -> str:
        if number < min(self._bounds.left, 1):
            return ""
        return self.known(hex_at(number, 1))[:-1] if self._lettered else f"{number:02}"

    def row(self, number: int) -> str:
        text = str(number) if self._lettered else f"{number:02}"
        return text if number >= min(self._bounds.top, 1) and len(text) <= RULER_WIDTH else ""
