import pytest
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon.formats.text import decode
from hex_terrain_addon.model.errors import HexTerrainError

words = st.sampled_from(["q", "-3", "17", "Grass", "Forêt", "Año", "€5", "Лес", "森", "😀", ""])
tables = st.lists(st.lists(words, min_size=3, max_size=3).map(",".join), min_size=1).map("\n".join)
UNICODE = ["utf-8", "utf-16-le", "utf-16-be"]


@pytest.mark.parametrize("encoding", UNICODE)
@given(tables)
def test_unicode_with_no_mark_is_recognised(encoding, table):
    text = f"{table}\n0,0,Sand"
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize("encoding", [*UNICODE, "utf-32-le", "utf-32-be"])
def test_a_mark_counts_for_more_than_a_named_encoding(encoding):
    assert decode("\ufeffq,r,森".encode(encoding), "cp1251") == "q,r,森"


@pytest.mark.parametrize("data", [b"q,r\n0,\x000\n", b"q,r\n0,\x0000\n", bytes(64), b"\0\xd8" * 9])
def test_zeros_that_are_not_utf_16_are_no_text(data):
    with pytest.raises(HexTerrainError, match="not a text file"):
        decode(data)
