"""The numbers that are printed in a map's hexes."""

from hexcrawl_tui.basics.hexes import Hex, hex_at, label
from hexcrawl_tui.game.views.land import LandView


class Labels:
    """One style for all that is drawn, even when land made in play has outgrown the GM's."""

    def __init__(self, land: LandView) -> None:
        self._label = land.label
        self._dotted = "." in land.label(land.here) or any(
            "." in land.label(hex_at(*corner)) for corner in (land.bounds[:2], land.bounds[2:])
        )

    def known(self, hex: Hex) -> str:
        return label(hex, "03.04") if self._dotted else self._label(hex)

    def blank(self, hex: Hex) -> str:
        """Nothing for a negative number or one that the style cannot write. It does not depend on
        whether there is a hex, since that would show the players where the map ends."""
        text = self.known(hex)
        return "" if "-" in text or ("." in text and not self._dotted) else text
