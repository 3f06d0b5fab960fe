"""The one source of docs/first-map.md and of its pictures. ``screenshots.py`` makes both."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Step:
    text: str
    actions: int  # the clicks, keys and drags that it takes
    play: Callable[[Any], Iterator] | None  # given the window's controls; None after the pictures


def _press(key: str, name: str, purpose: str) -> Step:
    def play(ui: Any) -> Iterator:
        yield from ui.move(ui.centre)
        yield from ui.key(key)

    return Step(f"With the pointer over the viewport, press {name} to {purpose}.", 1, play)


def _button(label: str, result: str, operator: str, **properties: Any) -> Step:
    def play(ui: Any) -> Iterator:
        import bpy

        getattr(bpy.ops.hex_terrain, operator)(**properties)
        yield from ui.settle()

    return Step(f"Press **{label}**. {result}", 1, play)


def _open_sidebar(ui: Any) -> Iterator:
    from tests.window.scenarios_panels import open_sidebar

    yield from open_sidebar(ui)


def _look_at_the_far_coast(ui: Any) -> Iterator:
    from tests.window.sculpting import top_of

    yield from ui.look(at=top_of((-9, 1)), distance=36, tilt=55, turn=-90)


def _stroke(mode: str, text: str, *cells: tuple[int, int]) -> Step:
    """Two clicks choose the mode. No other setting of the brush is touched."""

    def play(ui: Any) -> Iterator:
        from tests.window.sculpting import over, set_brush, stored

        before = stored()
        set_brush(mode=mode.upper())
        yield from ui.drag(*over(ui, *cells), steps=2)
        assert stored() != before, f"{mode} changed nothing"

    return Step(f"Set **Mode** to **{mode}**, and {text}.", 3, play)


@dataclass(frozen=True)
class Section:
    title: str
    steps: tuple[Step, ...]
    caption: str = ""  # of the picture that is taken after its steps
    remark: str = ""


SECTIONS = (
    Section(
        "Make an island",
        (
            _press("DEL", "Delete", "remove the cube"),
            Step("Press N, and click the sidebar's **Hex Terrain** tab.", 2, _open_sidebar),
            _button("Make an Island", "It is a Landscape.", "generate", style="LANDSCAPE"),
            _press("HOME", "Home", "see all of it"),
        ),
        "A generated island",
    ),
    Section(
        "Shape it",
        (
            Step(
                "Go round to the far coast: drag with the middle button to turn, with Shift as\n"
                "   well to pan, and with Ctrl to come closer.",
                3,
                _look_at_the_far_coast,
            ),
            _button("Sculpt", "The brush's settings appear in the sidebar.", "use_tool"),
            _stroke("Landform", "drag mountains along the high ground", (-3, -3), (-7, 1)),
            _stroke("River", "drag from their foot down to the sea", (-9, 1), (-15, 1)),
        ),
        "New mountains and a river",
        "Ctrl erases, F sets the radius, Esc cancels a stroke and Ctrl+Z takes one back. A river\n"
        "that would run uphill is marked in red, and appears once the ground allows it.",
    ),
    Section(
        "Settle it",
        (_stroke("Landmark", "click beside the river to build a castle", (-12, -1)),),
        "A castle by the river",
        "**Road**, **Wall** and **Props** add a town in the same way.",
    ),
    Section(
        "Ship it",
        (Step("In the **Export** panel, press your [engine](engines.md), and confirm.", 2, None),),
        remark="From then on one button exports it again. A saved .blend holds the whole map.\n\n"
        "Next, try another [generated start](generator.md), another [style](looks.md), or the\n"
        "rest of [the brush](brush.md).",
    ),
)
ACTIONS = sum(step.actions for section in SECTIONS for step in section.steps)


def page() -> str:
    blocks = [
        "<!-- Written by pictures/screenshots.py from pictures/tutorial.py. -->\n# Your first map",
        f"{ACTIONS} clicks, keys and drags, from Blender's default scene to a file for your engine."
        "\nFirst [install](install.md) the add-on.",
    ]
    for number, section in enumerate(SECTIONS, 1):
        blocks += [
            f"## {number}. {section.title}",
            "\n".join(f"{n}. {step.text}" for n, step in enumerate(section.steps, 1)),
            section.remark,
            section.caption and f"![{section.caption}](pictures/first_map_{number}.jpg)",
        ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def play(ui: Any) -> Iterator:
    for number, section in enumerate(SECTIONS, 1):
        for step in section.steps:
            if step.play:
                yield from step.play(ui)
        if section.caption:
            yield from ui.screenshot(f"first_map_{number}")
