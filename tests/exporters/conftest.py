import pytest


@pytest.fixture
def exported(hexcrawl, tmp_path):
    """Exports a game to a file such as `map.svg`, and gives the file's text."""

    def export(game, name, *options):
        path = tmp_path / name
        hexcrawl("export", game.folder, path.stem, "--to", path, *options)
        return path.read_text(encoding="utf-8")

    return export
