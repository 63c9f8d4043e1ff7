"""Theme files: the shipped ones, and the user's in `themes/` in the data folder."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from hexcrawl_tui.basics.text import pick
from hexcrawl_tui.files.disk import read_text
from hexcrawl_tui.files.toml.reading import parse_toml, read_as
from hexcrawl_tui.files.user.folders import home, shipped_folder
from hexcrawl_tui.world.specs import Spec

Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]
Share = Annotated[float, Meta(ge=0, le=1)]


class Theme(Spec, frozen=True):
    """The colours of the screen. `themes/dark.toml` explains each."""

    background: Colour
    panel: Colour
    text: Colour
    dim: Colour
    edge: Colour
    accent: Colour
    good: Colour
    bad: Colour
    secret: Colour
    road: Colour
    river: Colour
    tint: Share
    shade: Share
    colour: bool = True


def theme_files() -> dict[str, Path]:
    """Map each theme's name to its file. The user's take the place of the shipped ones."""
    folders = shipped_folder("themes"), home() / "themes"
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.toml"))}


def read_theme(name: str) -> Theme:
    """Read a theme by name. What it leaves out is taken from `dark`."""
    files = theme_files()
    path, data = files[pick(name, files, "theme")], dict[str, object]()
    for layer in dict.fromkeys((shipped_folder("themes") / "dark.toml", path)):
        data |= {k.lower(): v for k, v in parse_toml(read_text(layer), str(layer)).items()}
    return read_as(data, Theme, str(path))
