"""The user's own choices, which hold for every campaign: `settings.toml` in the data folder."""

from pathlib import Path
from typing import Literal

from msgspec import field

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.disk import read_text, replace_file
from hexcrawl_tui.files.toml.reading import parse_toml, read_as
from hexcrawl_tui.files.user.folders import home
from hexcrawl_tui.world.specs import Spec


class Settings(Spec, frozen=True):
    theme: str = "dark"
    ask: Literal["always", "all", "players", "none"] | tuple[str, ...] = "all"  # rolls that stop
    totals: bool = False  # Digits at a roll are a total, and not faces.
    braille: bool = False  # Roads and rivers are drawn in Braille dots, and not in ASCII.
    recap: bool = True  # A campaign that has been played opens on its recap.
    keys: dict[str, str] = field(default_factory=dict)  # by command, with commas between
    recent: tuple[str, ...] = ()  # campaigns kept outside the data folder
    imports: str = ""  # the folder of the last file that was imported


def _path() -> Path:
    return home() / "settings.toml"


def read_settings() -> Settings:
    if not (path := _path()).is_file():
        return Settings()
    return read_as(parse_toml(read_text(path), str(path)), Settings, str(path))


def change_settings(**values: object) -> None:
    """Write new values. The user's comments stay, and a file that cannot be read is left alone."""
    from hexcrawl_tui.files.toml.patching import patched

    read_settings()
    path = _path()
    old = read_text(path) if path.is_file() else ""
    text = patched(old, *(((key,), value) for key, value in values.items()))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, text.encode())
    except OSError as error:
        raise Refusal(f"{path} cannot be saved ({error.strerror}).") from None
