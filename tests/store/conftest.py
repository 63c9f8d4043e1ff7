import pytest

from hexcrawl_tui.store.store import Store
from tests.store.table import PLAIN


@pytest.fixture
def open_store():
    """Opens a folder for writing, and closes it after the test."""
    stores = []

    def opened(folder, **options):
        stores.append(Store(folder, writing=True, **options))
        return stores[-1]

    yield opened
    for store in stores:
        store.close()


@pytest.fixture
def store(game, open_store):
    return open_store(game(PLAIN).folder)
