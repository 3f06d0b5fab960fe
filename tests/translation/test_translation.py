import ast
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools import english_texts, translations

CATALOGUES = sorted(translations.LOCALE.glob("*.json"))


def messages_of(path):
    return json.loads(path.read_bytes())["messages"]


@pytest.fixture
def in_chinese(bpy):
    """Translates from the catalogue itself. The window tests go through Blender."""
    from hex_terrain_addon.translation import catalogues, messages

    chinese = catalogues.catalogues()["zh_HANS"]
    return lambda text: messages._translated(text, lambda key, _context: chinese.get(key, key))


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_each_translation_keeps_the_values_of_its_text(path):
    def values(text):
        return set(re.findall(r"\{\d+\}", text))

    translated = {english: text for english, text in messages_of(path).items() if text}
    assert len(translated) > 100
    assert [
        english for english, text in translated.items() if values(english) != values(text)
    ] == []


def test_all_that_is_registered_is_in_our_context(bpy):
    classes = english_texts.registered_classes()
    labelled = [
        cls.bl_translation_context for cls in classes if re.search("_[OPM]T_", cls.__name__)
    ]
    properties = [each for cls in classes for each in english_texts.own_properties(cls)]
    assert len(properties) > 300
    assert {*labelled, *(each.translation_context for each in properties)} == {"Hex Terrain"}


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("Add Hex Map", "添加六边形地图"),
        ("1,027 cells", "1,027 个格子"),
        ("Repainted 3 cells as Sand", "已将 3 个格子重绘为 Sand"),
        ("Mobile...", "移动端..."),
        ("Recover Island", "恢复 Island"),
        ("Saved {1}.json", "已保存 {1}.json"),
        ("there is land for only 2 of 5 realms", "土地只够容纳 5 个王国中的 2 个"),
        ("C:\\a b.csv: line 3: a quote is never closed", "C:\\a b.csv: 第 3 行：引号未闭合"),  # noqa: RUF001
        ("a sentence that is not on any list at all", "a sentence that is not on any list at all"),
    ],
)
def test_a_finished_message_is_translated_and_its_values_are_kept(in_chinese, english, chinese):
    assert in_chinese(english) == chinese


def test_texts_are_found_in_f_strings_but_not_in_docstrings():
    source = '''
def f(n, name):
    """Not shown to anyone."""
    warn(f"the layer {name!r} has {counted(n, 'cell')}{' too many' if n else ''}")
'''
    found = map(english_texts._numbered, english_texts._strings(ast.parse(source)))
    assert set(found) == {
        "the layer {0} has {1}",
        "the layer {0} has {1} too many",
        "{0} cell",
        "{0} cells",
    }


def test_a_new_text_is_listed_until_it_is_translated(tmp_path):
    path = tmp_path / "de_DE.json"
    path.write_text(json.dumps({"messages": {"Map": "Karte", "Gone": "Weg", "q r": None}}))
    translations.update(path, texts := ["Map", "New", "q r"])
    assert messages_of(path) == {"Map": "Karte", "New": "", "q r": None}
    assert translations.lacking(messages_of(path), [*texts, "Newer"]) == ["New", "Newer"]


@given(st.text("格子。ab ", max_size=80).map("地".__add__))
def test_chinese_is_wrapped_to_its_width_and_loses_nothing(text):
    from hex_terrain_addon.translation.wrapping import wrapped

    lines = wrapped(text, 30)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(len(line.rstrip("。").encode("gbk")) <= 30 for line in lines if "。。" not in line)
