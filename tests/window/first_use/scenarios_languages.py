"""The interface is all in a language that has a catalogue, and all in English in any other."""

from contextlib import contextmanager

import bpy
import numpy as np
from bpy.app.translations import pgettext_iface

from hex_terrain_addon.translation import messages
from tests.window.scenarios_panels import open_sidebar
from tests.window.sculpting import start


@contextmanager
def speaking(language):
    view = bpy.context.preferences.view
    view.language = language
    view.use_translate_interface = view.use_translate_tooltips = view.use_translate_reports = True
    try:
        yield
    finally:
        view.language = "en_US"


def sidebar_in(ui, language):
    """The pixels of the panels, without the tabs, of which most are Blender's."""
    with speaking(language):
        yield 0.2
        pixels = yield from ui.screenshot(f"sidebar_{language}")
    bar = next(region for region in ui.area.regions if region.type == "UI")
    return pixels[bar.y : bar.y + bar.height, bar.x + 12 : bar.x + bar.width - 40].copy()


def test_german_borrows_none_of_blenders_words_and_chinese_is_translated(ui):
    yield from start(ui)
    yield from open_sidebar(ui)
    english = yield from sidebar_in(ui, "en_US")
    assert np.array_equal(english, (yield from sidebar_in(ui, "de_DE")))
    assert not np.array_equal(english, (yield from sidebar_in(ui, "zh_HANS")))
    with speaking("de_DE"):
        assert pgettext_iface("Brush") != "Brush" == messages.label("Brush")


def test_a_refusal_is_in_chinese_unless_reports_are_left_in_english(ui):
    def refusal():
        try:
            bpy.ops.hex_terrain.new_map(radius=-2)
        except RuntimeError as error:
            return str(error)

    with speaking("zh_HANS"):
        assert "六边形的半径" in refusal() and "-2" in refusal()
        bpy.context.preferences.view.use_translate_reports = False
        assert "a hexagon's radius" in refusal()
