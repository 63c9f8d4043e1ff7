"""`hexcrawl export`: its formats, its refusals, and the page that describes it."""

import re
import shlex
from pathlib import Path

import pytest

from hexcrawl_tui.files.exporters import FORMATS

PAGE = (Path(__file__).parents[2] / "docs/exporting.md").read_text(encoding="utf-8")


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_pages_commands_work(hexcrawl, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in re.search(r"```sh\n(.*?)```", PAGE, re.S)[1].splitlines():
        hexcrawl(*shlex.split(line)[1:])
    names = re.findall(r"^hexcrawl export .*--to (\S+)", PAGE, re.M)
    assert len(names) == 5
    assert all("Quarterday" in Path(name).read_text(encoding="utf-8") for name in names[:4])


def test_the_page_lists_every_format():
    rows = re.findall(r"^\| `(\w+)` \| (.*?) \|", PAGE, re.M)
    listed = {(what, one) for what, cell in rows for one in re.findall(r"\.\w+", cell)}
    assert listed == {(one.what, extension) for one in FORMATS for extension in one.extensions}


@pytest.mark.parametrize("rules", ["thar", "island", "province"])
def test_every_format_is_written_and_the_campaign_is_untouched(game, hexcrawl, tmp_path, rules):
    played = game(sample=rules)
    played.do("travel")
    before, here = files(played.folder), played.show()["at"]
    for one in FORMATS:
        path = tmp_path / f"{one.what}{one.extensions[0].upper()}"
        result = hexcrawl("export", played.folder, one.what, "--to", path)
        assert "safe for players" in result.out
        expected = "Bearing" if one.what == "checklist" else here
        assert expected in path.read_text(encoding="utf-8"), one
    assert files(played.folder) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("map --to map.png", ".svg for SVG, .txt for text, .textmapper for Text Mapper"),
        ("key --to key", ".html for a web page"),
        ("map --to nowhere/map.svg", "There is no folder nowhere"),
        ("map --to campaign", "is not a file"),
        ("map --to campaign/campaign.toml", "the campaign's own files"),
        ("journal --to link.md", "the campaign's own files"),
        ("journal --to link.md --force", "the campaign's own files"),
        (f"map --to {'x' * 300}.svg", "cannot be written"),
        ("map --to kept.txt --days 1", "Only the journal has days"),
        ("journal --to kept.txt --days 9-4", "Give the days as 4-9"),
        ("journal --to kept.txt --days soon", "Give the days as 4-9"),
        ("journal --to kept.txt --days 40-", "Today is day 2"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_changes_no_file(game, hexcrawl, tmp_path, monkeypatch, arguments, message):
    played = game(sample="island")
    played.do("rest")
    monkeypatch.chdir(tmp_path)
    Path("kept.txt").write_text("mine")
    Path("link.md").symlink_to(played.folder / "journal.jsonl")
    before = files(tmp_path)
    assert message in hexcrawl("export", played.folder, *arguments.split(), status=2).err
    assert files(tmp_path) == before


@pytest.mark.parametrize("format", FORMATS, ids=lambda one: one.what + one.extensions[0])
def test_only_an_untouched_export_is_replaced_unasked(game, hexcrawl, tmp_path, format):
    played, path = game(sample="island"), tmp_path / f"notes{format.extensions[0]}"
    command = "export", played.folder, format.what, "--to", path
    hexcrawl(*command)
    played.do("rest")
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    hexcrawl(*command)
    exported = path.read_bytes()
    for mine in (exported + b"Ask Bryn.", b"My own notes"):
        path.write_bytes(mine)
        assert "--force" in hexcrawl(*command, status=2).err
        assert path.read_bytes() == mine
        hexcrawl(*command, "--force")
        assert path.read_bytes() == exported


def test_a_failed_write_leaves_the_old_file(game, hexcrawl, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    folder, path = game(sample="island").folder, tmp_path / "map.svg"
    path.write_text("old")
    before = files(tmp_path)
    monkeypatch.setattr("os.fsync", full)
    assert (
        "No space left" in hexcrawl("export", folder, "map", "--to", path, "--force", status=2).err
    )
    assert files(tmp_path) == before
