"""Tests in a real Blender window: ``pytest tests/window``.

Each ``scenarios_*.py`` here runs inside one windowed Blender, which has the add-on registered
but no pytest. Its ``test_*`` functions are generators, and each is one pytest result::

    def test_a_drag_is_one_undo_step(ui):
        bpy.ops.hex_terrain.new_map(shape="HEXAGON", radius=4)
        bpy.ops.ed.undo_push()
        yield from ui.look(at=(0, 0, 0), distance=20)
        yield from ui.drag(ui.point((-2, 0, 0)), ui.point((2, 0, 0)))
        yield from ui.key("Z", ctrl=True)
        yield from ui.screenshot("undone")
        assert ...

``ui`` is a ``controls.Controls``. A bare ``yield`` lets Blender handle its events and redraw;
``yield 0.5`` waits that many seconds too. A scenario starts in an empty file, and its code runs
with the 3D viewport as the context. It fails if it raises, if a traceback reaches the console,
or if Blender crashes or hangs; the rest then go on in a new Blender. ``-k`` picks scenarios, and
``-s`` shows the console.

Blender is ``$HEX_TERRAIN_BLENDER``, else the one on the PATH. With no display it runs under Xvfb.
Screenshots go to ``$HEX_TERRAIN_SCREENSHOTS``, else to ``out/screenshots``.
"""
