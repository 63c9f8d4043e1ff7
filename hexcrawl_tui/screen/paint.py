"""A theme as styles: one for each role that text can have, and one for each ink of the map."""

import os
from dataclasses import replace

from rich.segment import Segment
from rich.style import Style
from textual.color import Color, ColorParseError
from textual.strip import Strip
from textual.theme import BUILTIN_THEMES
from textual.theme import Theme as TextualTheme

from hexcrawl_tui.files.user.themes import Theme
from hexcrawl_tui.game.drawing.sprites import Ink, Runs

# role: the theme's colour, attributes with colour, attributes without
_ROLES = {
    "text": ("text", "", ""),
    "strong": ("text", "bold", "bold"),
    "dim": ("dim", "", "dim"),
    "edge": ("edge", "", "dim"),
    "title": ("accent", "bold", "bold"),
    "accent": ("accent", "", "bold"),
    "line": ("accent", "", ""),
    "field": ("text", "", "underline"),
    "empty field": ("dim", "", "dim underline"),
    "link": ("accent", "underline", "underline"),
    "aloud": ("text", "italic", "italic"),
    "good": ("good", "", ""),
    "bad": ("bad", "bold", "bold"),
    "secret": ("secret", "", "italic"),
    "chosen": ("accent", "bold reverse", "reverse"),
    "warning": ("secret", "bold reverse", "reverse"),
    "label": ("dim", "", "dim"),
    "name": ("text", "bold", "bold"),
    "thread": ("accent", "", "bold"),
    "border": ("text", "bold", "bold"),
    "track": ("road", "", ""),
    "road": ("road", "bold", "bold"),
    "river": ("river", "bold", ""),
    "party": ("accent", "bold reverse", "bold reverse"),
    "believed": ("secret", "bold reverse", "reverse"),
    "choice": ("text", "bold reverse", "reverse"),
    "trail": ("accent", "bold", "bold"),
    "route": ("good", "bold reverse", "reverse"),
}
_BRIGHTNESS = (0.82, 0.92, 0.92, 1.0)  # of a terrain, from unknown to visited
_MOTIF, _EDGE = 0.7, 0.4  # how far each stands out from its hex, from 0 to 1
_MOST_PIECES = 8192  # lines of hexes that are kept ready


class Paint:
    """A theme's styles, each made when it is first used."""

    def __init__(self, name: str, theme: Theme) -> None:
        self.name, self.theme = name, theme
        self._terminals_own = not theme.colour and bool(os.environ.get("NO_COLOR"))
        self._styles: dict[tuple[str, str], Style] = {}
        self._inks: dict[Ink, Style] = {}
        self._pieces: dict[Runs, Strip] = {}

    def style(self, role: str, on: str = "background") -> Style:
        """The style of a role, or of "=colour" for a terrain, on "background" or "panel"."""
        if (role, on) not in self._styles:
            if role == "ink on paper":  # for a QR code, whatever the theme
                self._styles[role, on] = Style.parse("#000000 on #ffffff")
            elif role.startswith("="):
                self._styles[role, on] = self.ink(Ink("terrain", role[1:], 3))
            else:
                on_panel = on == "panel" and not role.endswith("field")
                ground = self.theme.panel if on_panel else self.theme.background
                self._styles[role, on] = self._style(role, ground)
        return self._styles[role, on]

    def _style(self, role: str, ground: str) -> Style:
        colour, coloured, plain = _ROLES[role]
        if self._terminals_own:
            return Style.parse(f"{plain} default on default")
        if not self.theme.colour:
            return Style.parse(f"{plain} {self.theme.text} on {self.theme.background}")
        return Style.parse(f"{coloured} {getattr(self.theme, colour)} on {ground}")

    def ink(self, ink: Ink) -> Style:
        if ink not in self._inks:
            self._inks[ink] = self._ink_style(ink)
        return self._inks[ink]

    def _ink_style(self, ink: Ink) -> Style:
        theme, light = self.theme, _BRIGHTNESS[ink.fog]
        role = ink.role
        if ink.cursor and role == "label":
            role = "title" if theme.colour else "chosen"
        if not theme.colour:
            if role == "terrain" and ink.cursor:
                role = "choice"
            elif role == "terrain":
                role = "text" if ink.fog else "dim"
            return self._style(role, "")
        paper = Color.parse(theme.background)
        try:
            terrain = Color.parse(ink.background or theme.background).with_alpha(1)
        except ColorParseError:
            terrain = Color.parse(theme.dim)
        ground = paper.blend(terrain, theme.tint * light)
        if ink.cursor and role != "edge":
            ground = ground.blend(Color.parse(theme.accent), 0.25)
        if role == "edge":
            faint = ground.blend(Color.parse(theme.edge), _EDGE)
        elif role == "terrain":
            faint = ground.blend(terrain.blend(Color(0, 0, 0), theme.shade), _MOTIF * light)
        else:
            return self._style(
                "edge" if role == "label" and not ink.background else role, ground.hex6
            )
        return Style(color=faint.hex6, bgcolor=ground.hex6)

    def piece(self, runs: Runs) -> Strip:
        """One line of one hex, ready to draw."""
        if (piece := self._pieces.get(runs)) is None:
            if len(self._pieces) > _MOST_PIECES:
                self._pieces.clear()
            piece = self._pieces[runs] = Strip(Segment(text, self.ink(ink)) for text, ink in runs)
        return piece

    @property
    def textual(self) -> TextualTheme:
        """The same colours, for Textual's own widgets."""
        theme = self.theme
        if self._terminals_own:
            return replace(BUILTIN_THEMES["ansi-dark"], name=f"hexcrawl-{self.name}")
        return TextualTheme(
            f"hexcrawl-{self.name}", theme.accent, theme.dim, accent=theme.accent,
            error=theme.bad if theme.colour else theme.accent, foreground=theme.text,
            background=theme.background, surface=theme.background, panel=theme.panel,
            dark=Color.parse(theme.background).brightness < 0.5,
        )  # fmt: skip
