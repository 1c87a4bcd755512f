from hypothesis import given
from hypothesis import strategies as st

from mcpconf.lsp.positions import Positions

texts = st.text("a\r\né🌊\u2028\x0c\ud800", max_size=12)


@given(texts, texts, st.sampled_from(["utf-8", "utf-16", "utf-32"]))
def test_an_edit_read_back_gives_the_new_text(old, new, encoding):
    positions = Positions(old, encoding)
    edit = positions.edit_to(new)
    assert old[: positions.offset(edit.range.start)] + edit.new_text + old[positions.offset(edit.range.end) :] == new
