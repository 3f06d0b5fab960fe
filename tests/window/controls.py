"""A scenario's hands and eyes. Calls that take time are generators: use ``yield from``.

Points are (x, y) in window pixels from the bottom left. ``modifiers`` are ``ctrl``, ``shift`` and
``alt``. Blender's data is looked up afresh at each use, so a ``Controls`` outlives undo and load.
"""

import os
from itertools import pairwise
from math import radians
from pathlib import Path

import bpy
import numpy as np
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Euler, Vector


class Controls:
    def __init__(self):
        self.pointer = (0, 0)
        self._held = set()

    @property
    def window(self):
        return bpy.context.window_manager.windows[0]

    @property
    def area(self):
        return next(area for area in self.window.screen.areas if area.type == "VIEW_3D")

    @property
    def region(self):
        return next(region for region in self.area.regions if region.type == "WINDOW")

    @property
    def space(self):
        return self.area.spaces.active

    @property
    def centre(self):
        """The middle of the viewport."""
        region = self.region
        return region.x + region.width // 2, region.y + region.height // 2

    def point(self, position):
        """Where a world position shows in the viewport."""
        region = self.region
        found = location_3d_to_region_2d(region, self.space.region_3d, Vector(position))
        assert found and 0 <= found.x < region.width and 0 <= found.y < region.height, (
            f"{tuple(position)} is out of view"
        )
        return round(region.x + found.x), round(region.y + found.y)

    def look(self, at=(0, 0, 0), distance=20, tilt=45, turn=0):
        """Aim the viewport. A tilt of 0 degrees looks straight down."""
        view = self.space.region_3d
        view.view_location, view.view_distance = at, distance
        view.view_rotation = Euler((radians(tilt), 0, radians(turn))).to_quaternion()
        view.update()
        yield from self.settle()

    def settle(self):
        """Let Blender handle what was sent, and redraw."""
        for _ in range(3):
            yield

    def move(self, point, **modifiers):
        self.pointer = round(point[0]), round(point[1])
        yield from self._send("MOUSEMOVE", "NOTHING", modifiers)

    def press(self, key="LEFTMOUSE", **modifiers):
        self._held.add(key)
        yield from self._send(key, "PRESS", modifiers)

    def release(self, key="LEFTMOUSE", **modifiers):
        self._held.discard(key)
        yield from self._send(key, "RELEASE", modifiers)

    def key(self, key, **modifiers):
        """Press and release, as in ``key("Z", ctrl=True)``."""
        yield from self.press(key, **modifiers)
        yield from self.release(key, **modifiers)

    def click(self, point, button="LEFTMOUSE", **modifiers):
        yield from self.move(point, **modifiers)
        yield from self.key(button, **modifiers)

    def drag(self, *points, steps=6, release=True, **modifiers):
        """Drag the left button through ``points``, in ``steps`` moves from each to the next."""
        yield from self.move(points[0], **modifiers)
        yield from self.press(**modifiers)
        for start, end in pairwise(points):
            for point in np.linspace(start, end, steps + 1)[1:].tolist():
                yield from self.move(point, **modifiers)
        if release:
            yield from self.release(**modifiers)

    def search(self, words):
        """Press F3, type lower-case words, and run the first command that is found."""
        yield from self.key("F3")
        for letter in words:
            kind = "SPACE" if letter == " " else letter.upper()
            self.window.event_simulate(kind, "PRESS", unicode=letter)
            self.window.event_simulate(kind, "RELEASE")
        yield from self.settle()
        yield from self.key("RET")

    def screenshot(self, name):
        """Save ``name``.png, and return its (height, width, 3) bytes, to index as ``[y, x]``."""
        folder = Path(os.environ.get("HEX_TERRAIN_SCREENSHOTS", "out/screenshots")).absolute()
        path = folder / f"{name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        for area in self.window.screen.areas:
            area.tag_redraw()
        yield from self.settle()
        yield 0.1
        # Under Xvfb Blender's own screenshot is black, so the server's memory is read instead.
        if framebuffer := os.environ.get("XVFB_FRAMEBUFFER"):
            pixels = _read_xwd(Path(framebuffer))
            _write_png(pixels, path)
            return pixels
        bpy.ops.screen.screenshot(filepath=str(path))
        return _read_png(path)

    def reset(self):
        """Put the pointer over the viewport, and give undo a state to go back to."""
        # Without a GPU, these are most of the time of each redraw.
        system, overlay = bpy.context.preferences.system, self.space.overlay
        system.viewport_aa, system.use_overlay_smooth_wire = "OFF", False
        overlay.show_floor = overlay.show_axis_x = overlay.show_axis_y = False
        yield from self.move(self.centre)
        bpy.ops.ed.undo_push(message="Start")

    def let_go(self):
        """End any stroke or menu that a scenario left open."""
        for key in list(self._held):
            yield from self.release(key)
        yield from self.key("ESC")

    def _send(self, kind, value, modifiers):
        x, y = self.pointer
        self.window.event_simulate(kind, value, x=x, y=y, **modifiers)
        yield from self.settle()


def _read_xwd(path):
    content = path.read_bytes()
    width, height = np.frombuffer(content, ">u4", 2, offset=16).tolist()
    bgrx = np.frombuffer(content[-width * height * 4 :], np.uint8).reshape(height, width, 4)
    return bgrx[::-1, :, 2::-1]


def _write_png(pixels, path):
    height, width, _ = pixels.shape
    image = bpy.data.images.new("Screenshot", width, height)
    rgba = np.dstack([pixels / 255, np.ones((height, width))])
    image.pixels.foreach_set(rgba.astype(np.float32).ravel())
    image.save(filepath=str(path))
    bpy.data.images.remove(image)


def _read_png(path):
    image = bpy.data.images.load(str(path))
    width, height = image.size
    rgba = np.empty((height, width, 4), np.float32)
    image.pixels.foreach_get(rgba.ravel())
    bpy.data.images.remove(image)
    return np.rint(rgba[..., :3] * 255).astype(np.uint8)
