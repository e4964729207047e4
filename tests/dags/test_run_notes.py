from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from rankings_airflow.outcome import MOST_CHARACTERS, as_note

PAGE = "/rankings/"


def test_a_persons_note_stays_and_a_rerun_replaces_only_the_outcome():
    first = as_note("Rerun for Dana.", ["As of 2022-12-15", "scores: 3 games", "As of 2022-12-15"], PAGE)
    second = as_note(first, ["scores: 4 games"], PAGE)
    assert first.count("As of") == 1
    assert second == "Rerun for Dana.\n\n**Outcome** · [Open the page](/rankings/) · scores: 4 games"


@given(
    theirs=st.text("ab ", max_size=MOST_CHARACTERS),
    lines=st.lists(st.text(), max_size=30),
    size=st.integers(1, 99),
)
def test_a_note_always_fits_airflows_column(theirs, lines, size):
    theirs = (theirs * size)[:MOST_CHARACTERS]
    note = as_note(theirs, [line * size for line in lines], PAGE)
    assert len(note) <= MOST_CHARACTERS
    assert theirs.strip() in note


@given(
    st.lists(st.sampled_from([*"[]()<>!*_`#-+&\\\n ", "a", "b", "/", "img", "1."]), max_size=20).map("".join)
)
def test_a_sources_words_stay_text(words):
    note = as_note(None, ["a" * 150, "b" * 150, f"espn: {words}"], PAGE)
    _, bullet = (token for token in MarkdownIt().parse(note) if token.type == "inline")
    assert {part.type for part in bullet.children} == {"text"}
    assert "".join(part.content for part in bullet.children) == " ".join(f"espn: {words}".split())
