"""Drives the operators as an artist would, edits the result as arrays, and exports it."""

import bpy

import hex_terrain_addon as hex_terrain

hex_terrain.register()
ops = bpy.ops.hex_terrain

ops.new_map(shape="RECTANGLE", width=16, height=12)
ops.brush(cell=(5, 5), mode="RAISE", radius=4, strength=5, falloff="SMOOTH")

hex_map = hex_terrain.read_from_scene()
cells = hex_map.cells()
hex_map.set(cells[hex_map.get(cells, "elevation") >= 4], terrain="Snow")
hex_terrain.write_to_scene(hex_map)

ops.export_map(filepath="hill.json")
ops.export_scene(filepath="hill.glb")
