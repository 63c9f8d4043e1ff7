"""A splice is small, and can be applied and taken back."""

from hypothesis import given
from hypothesis import strategies as st

from hexcrawl_tui.files.saves.splices import CONTEXT, Splice, reverse_splices

WORDS = st.text("ab\n", max_size=8)


@given(st.integers(0, 40_000), st.integers(0, 40_000), WORDS, WORDS)
def test_a_splice_holds_only_the_change(before, after, old, new):
    first, second = (f"#{'a' * before}{middle}{'b' * after}" for middle in (old, new))
    splice = Splice.between("file", first, second)
    assert splice.apply(first) == second
    assert reverse_splices([splice])[0].apply(second) == first
    assert len(splice.old) <= len(old) + 2 * CONTEXT
