import pytest

from hex_terrain_addon import HexMap, HexTerrainError, check, load, save, shapes
from hex_terrain_addon.editing.entities.labels import add_label, add_labels, labels_of
from hex_terrain_addon.editing.entities.text_order import as_seen

TEXTS = ["Île d'Été", "東京", "<b>&amp;</b>", "=1+1", "Москва (old) \\"]


@pytest.mark.parametrize("suffix", [".json", ".pb"])
def test_labels_come_back_from_a_file(tmp_path, suffix):
    hex_map = HexMap(shapes.hexagon(3))
    add_labels(hex_map, [(text, (q - 2, 0), "region") for q, text in enumerate(TEXTS)])
    save(hex_map, tmp_path / f"map{suffix}")
    labels = labels_of(load(tmp_path / f"map{suffix}"))
    assert [(label.text, label.kind) for label in labels] == [(text, "region") for text in TEXTS]
    assert check(hex_map) == []


def test_a_label_rises_with_its_cell():
    hex_map = HexMap(shapes.hexagon(1))
    before = add_label(hex_map, "Ford", (0, 0)).position[2]
    hex_map.set((0, 0), elevation=5)
    assert labels_of(hex_map)[0].position[2] == pytest.approx(before + 1.5, abs=0.01)


@pytest.mark.parametrize(
    ("label", "cause"),
    [
        ((" ", (0, 0), "place"), "needs some text"),
        (("A\nB", (0, 0), "place"), "one line"),
        (("A", (9, 9), "place"), "not on the map"),
        (("A", (0, 0), "town"), "not 'town'"),
    ],
)
def test_a_refused_label_changes_nothing(label, cause):
    hex_map = HexMap(shapes.hexagon(1))
    with pytest.raises(HexTerrainError, match=cause):
        add_labels(hex_map, [("Good", (0, 0), "place"), label])
    assert hex_map == HexMap(shapes.hexagon(1))


def test_right_to_left_text_is_turned_round_and_joined_but_its_numbers_are_not():
    assert as_seen("\u05d0\u05d1 12") == "12 \u05d1\u05d0"
    assert as_seen("\u0628\u064a\u062a") == "\ufe96\ufef4\ufe91"  # final, medial, initial
    assert as_seen("Ford 12") == "Ford 12"


@pytest.mark.parametrize(
    ("typed", "seen"),
    [  # A, B, C and D stand for Hebrew letters
        ("port of AB CD", "port of DC BA"),
        ("old AB ford", "old BA ford"),
        ("AB new york", "new york BA"),
        ("AB (CD)", "(DC) BA"),
        ("AB 1,250.5%", "1,250.5% BA"),
        ("12 AB", "BA 12"),
        ("\u200fAB", "BA"),
        ("\u202einn \u2693\ufe0f", "inn \u2693"),
        ("\u0628\u064e\u062a", "\ufe96\u064e\ufe91"),  # joined across a vowel
        ("\u0628\u200c\u062a", "\ufe95\ufe8f"),  # kept apart, as in Persian
    ],
)
def test_mixed_text_is_seen_in_its_reading_order(typed, seen):
    hebrew = str.maketrans("ABCD", "\u05d0\u05d1\u05d2\u05d3")
    assert as_seen(typed.translate(hebrew)) == seen.translate(hebrew)
