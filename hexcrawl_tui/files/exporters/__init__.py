"""Writes maps, journals, keys and checklists as files for other programs and for print.

Every writer takes a `View`, so what the players may not know never reaches their copy.
"""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import pick, printable
from hexcrawl_tui.files.disk import replace_file
from hexcrawl_tui.files.user.folders import home

if TYPE_CHECKING:
    from hexcrawl_tui.game.views.view import View


class ExportFormat(NamedTuple):
    what: str
    name: str
    extensions: tuple[str, ...]  # the usual one first
    build: str  # "module:function" in this package, from a view to text or to a `Handout`
    markup: str = ""  # the same, from that `Handout` to text


class Span(NamedTuple):
    """The part of the journal that is wanted, as it was typed. By default it is all."""

    days: str = ""  # such as "4-9"
    evening: str = ""  # its number or its name


ALL = Span()
_MARKDOWN, _HTML = (".md", ".markdown"), (".html", ".htm")
FORMATS = (
    ExportFormat("map", "SVG", (".svg",), "svg:map_svg"),
    ExportFormat("map", "text", (".txt",), "maps:map_text"),
    ExportFormat("map", "Text Mapper", (".textmapper", ".tm", ".map"), "text_mapper:map_source"),
    ExportFormat("journal", "Markdown", _MARKDOWN, "journal:journal", "markup:to_markdown"),
    ExportFormat("journal", "a web page", _HTML, "journal:journal_with_map", "markup:to_html"),
    ExportFormat("journal", "text", (".txt",), "journal:journal", "markup:to_text"),
    ExportFormat("key", "a web page", _HTML, "key:key_with_map", "markup:to_html"),
    ExportFormat("key", "Markdown", _MARKDOWN, "key:key", "markup:to_markdown"),
    ExportFormat("key", "text", (".txt",), "key:key", "markup:to_text"),
    ExportFormat("checklist", "a web page", _HTML, "checklist:checklist", "markup:to_html"),
    ExportFormat("checklist", "Markdown", _MARKDOWN, "checklist:checklist", "markup:to_markdown"),
    ExportFormat("checklist", "text", (".txt",), "checklist:checklist", "markup:to_text"),
)
KINDS = tuple(dict.fromkeys(one.what for one in FORMATS))
_OWN_FILES = ("*.toml", "*.jsonl", ".lock", "tables/*.toml")
_PLAIN, _NOT_XML = bytes(range(32, 127)) + b"\n", "\ufffe\uffff"
_DIGESTS = ".exports"  # in the data folder. It tells an untouched export from a user's own file.


def formats(what: str) -> list[ExportFormat]:
    """List the formats of one kind of export, the usual one first."""
    what = pick(what, KINDS, "export called")
    return [one for one in FORMATS if one.what == what]


def format_of(what: str, path: Path) -> ExportFormat:
    for one in (known := formats(what)):
        if path.suffix.lower() in one.extensions:
            return one
    choices = ", ".join(f"{one.extensions[0]} for {one.name}" for one in known)
    raise Refusal(f'A {what} cannot be written as "{path.name[:80]}". End the name in {choices}.')


def render(view: "View", format: ExportFormat, span: Span = ALL) -> str:
    """Make the text of an export."""
    return _encoded(view, format, span).decode()


def _encoded(view: "View", format: ExportFormat, span: Span) -> bytes:
    if span != ALL and format.what != "journal":
        unit = "days" if span.days else "evenings"
        raise Refusal(f"Only the journal has {unit}. Leave them out for the {format.what}.")
    build = resolve_name(f"{__name__}.{format.build}")
    built = build(view, span) if format.what == "journal" else build(view)
    if format.markup:
        from hexcrawl_tui.files.exporters.notices import with_notices

        built = resolve_name(f"{__name__}.{format.markup}")(with_notices(built))
    return _without_controls(built)


def _without_controls(text: str) -> bytes:
    """Encode text, less what a terminal would obey or XML forbids. An export may be many
    megabytes, so plain ASCII is set aside at once and each other character is judged once."""
    data = text.encode(errors="surrogatepass")
    for character in set(data.translate(None, _PLAIN).decode(errors="surrogatepass")):
        if (clean := "" if character in _NOT_XML else printable(character)) != character:
            data = data.replace(character.encode(errors="surrogatepass"), clean.encode())
    return data


def export(
    view: "View", what: str, path: Path, folder: Path, span: Span = ALL, force: bool = False
) -> ExportFormat:
    """Write all of the file or none of it. Only with `force` does it replace anything but an
    untouched export, and never a file of the campaign, which is in `folder`."""
    try:
        if path.exists():
            _require_replaceable(path, folder)
        format = format_of(what, path)
        if not path.parent.is_dir():
            raise Refusal(f"There is no folder {path.parent}. Make it, or choose another.")
        data = _encoded(view, format, span)
        if not force and path.exists() and _digest(path.read_bytes()) not in _known_digests():
            raise Refusal(
                f"{path} exists already, and is not an untouched export. Choose another name, "
                "or add --force to replace it."
            )
        replace_file(path, data)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from None
    _remember(data)
    return format


def _require_replaceable(path: Path, folder: Path) -> None:
    if not path.is_file():
        raise Refusal(f"{path} is not a file. Give the name of a file to write.")
    own = (file for pattern in _OWN_FILES for file in folder.glob(pattern))
    if any(file.exists() and file.samefile(path) for file in own):
        raise Refusal(f"{path} is one of the campaign's own files. Choose another name.")


def _remember(data: bytes) -> None:
    """List an export's digest. If this fails, replacing the file will only need `--force`."""
    with suppress(OSError):
        if (line := _digest(data)) not in _known_digests():
            home().mkdir(parents=True, exist_ok=True)
            with (home() / _DIGESTS).open("ab") as file:
                file.write(line)


def _digest(data: bytes) -> bytes:
    """Make a line for the list of digests. Line ends do not count, as Git may change them."""
    if b"\r" in data:  # One byte is found far sooner than two.
        data = data.replace(b"\r\n", b"\n")
    return sha256(data).hexdigest().encode() + b"\n"


def _known_digests() -> bytes:
    with suppress(OSError):
        return (home() / _DIGESTS).read_bytes()
    return b""
