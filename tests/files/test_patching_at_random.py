import random
import tomllib

import pytest

from hexcrawl_tui.files.toml.patching import Patcher, patched
from tests.files import documents


def check(seed):
    rng = random.Random(seed)
    data = documents.random_table(rng, (), 4)
    writer = documents.Writer(rng)
    mark, windows = rng.choice(["", "\ufeff"]), rng.random() < 0.3
    first = text = mark + writer.document(data).replace("\n", "\r\n" if windows else "\n")
    assert documents.canonical(tomllib.loads(text[len(mark) :])) == documents.canonical(data)
    assert patched(text, ((), data)) == text
    comments, changes, kept = writer.comments, [], Patcher(text)
    for _ in range(4):
        path, value = documents.random_change(rng, data)
        spelt = tuple(documents.respelt(rng, path[:at], key) for at, key in enumerate(path))
        changes.append((spelt, value))
        before, text = text, patched(text, changes[-1])
        data = documents.changed(data, path, value)
        story = f"seed {seed}: {changes[-1]}\n{before}\n-----\n{text}"
        assert text.startswith(mark), story
        in_turn = tomllib.loads(kept.patch(changes[-1])[len(mark) :])
        assert documents.canonical(in_turn) == documents.canonical(data), story
        assert documents.canonical(tomllib.loads(text[len(mark) :])) == documents.canonical(data), (
            story
        )
        assert not (windows and "\n" in before) or "\n" not in text.replace("\r\n", ""), story
        # Something that cannot have a header makes a whole array of tables go inline.
        inlined = isinstance(path[-1], int) and not isinstance(value, dict | None)
        edited = path[:-1] if inlined and "[[" in before else path
        comments = {c: at for c, at in comments.items() if at[: len(edited)] != edited}
        assert [comment for comment in comments if comment not in text] == [], story
        if any(isinstance(key, int) for key in path):
            comments = {c: at for c, at in comments.items() if at[:1] != path[:1]}
    together = patched(first, *changes)[len(mark) :]
    assert documents.canonical(tomllib.loads(together)) == documents.canonical(data), seed


@pytest.mark.parametrize("batch", range(5))
def test_patching_the_text_is_changing_the_data_and_keeps_the_comments(batch):
    for seed in range(batch * 100, batch * 100 + 100):
        check(seed)
