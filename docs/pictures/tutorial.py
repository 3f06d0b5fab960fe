"""The one source of docs/first-map.md and of its pictures. ``screenshots.py`` makes both."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Step:
    text: str
    actions: int  # the clicks, keys and drags that it takes
    play: Callable[[Any], Iterator] | None  # given the window's controls; None after the pictures


def _press(key: str, text: str, times: int = 1) -> Step:
    def play(ui: Any) -> Iterator:
        yield from ui.move(ui.centre)
        for _ in range(times):
            yield from ui.key(key)

    return Step(text, times, play)


def _open_sidebar(ui: Any) -> Iterator:
    from tests.window.scenarios_panels import open_sidebar

    yield from open_sidebar(ui)


def _make_an_island(ui: Any) -> Iterator:
    import bpy

    from hex_terrain_addon.operators.worlds.starts import STARTS

    bpy.ops.hex_terrain.generate("INVOKE_DEFAULT", True, **STARTS["island"].properties)
    yield from ui.settle()


def _come_closer(ui: Any) -> Iterator:
    yield from ui.move(ui.centre)
    for _ in range(4):
        yield from ui.key("WHEELUPMOUSE")


def _choose(picker: str, name: str) -> Callable[[Any], Iterator]:
    def play(ui: Any) -> Iterator:
        from tests.window.sculpting import set_brush

        set_brush(**{picker: name})
        yield from ui.settle()

    return play


def _take_water(ui: Any) -> Iterator:
    from tests.window.sculpting import from_pie

    yield from from_pie(ui, (0, 1))


def _stroke(text: str, *cells: tuple[int, int]) -> Step:
    def play(ui: Any) -> Iterator:
        from tests.window.sculpting import over, stored

        before = stored()
        yield from ui.drag(*over(ui, *cells), steps=2)
        assert stored() != before, f"nothing changed at: {text}"

    return Step(text, 1, play)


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
            _press("DEL", "With the pointer over the viewport, press Delete to remove the cube."),
            Step("Press N, and click the sidebar's **Hex Terrain** tab.", 2, _open_sidebar),
            Step("Press **Make an Island**. The brush is now in your hand.", 1, _make_an_island),
        ),
        "A generated island",
    ),
    Section(
        "Shape it",
        (
            Step("Roll the wheel to come closer.", 1, _come_closer),
            Step(
                "In the **Brush** panel, click the picture of a mountain, and choose **Volcano**.",
                2,
                _choose("pick_landform", "VOLCANO"),
            ),
            _press(
                "LEFT_BRACKET", "Over the viewport, press `[` twice for a radius of 0.", times=2
            ),
            _stroke("Click the plain in front of the lake.", (-1, 7)),
            Step("Hold E, move the pointer up to **Water**, and let go.", 1, _take_water),
            _press("THREE", "Press 3 for its third mode, **River**."),
            _stroke("Drag from the volcano's foot down to the sea.", (-1, 8), (0, 8), (2, 9)),
        ),
        "A volcano and a new river",
        "Ctrl erases, F sets the radius, Esc cancels a stroke and Ctrl+Z takes one back. A river\n"
        "that would run uphill is marked in red, and appears once the ground allows it.",
    ),
    Section(
        "Settle it",
        (
            Step("Press **Castle**, under its picture.", 1, _choose("pick_landmark", "CASTLE")),
            _stroke("Click beside the river to build it.", (-2, 9)),
            _press("ONE", "Press 1 for **Road**."),
            _stroke("Drag from the castle to the coast road.", (-2, 9), (-1, 9), (-1, 11)),
        ),
        "A castle under the volcano",
        "A right click shows the tools, their settings and the pictures under the pointer.",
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
