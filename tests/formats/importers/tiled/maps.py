"""Small Tiled files, written as Tiled writes them."""

import base64
import json

import numpy as np

SHEET = '<tileset firstgid="1" name="land" tilewidth="4" tileheight="4">{}</tileset>'
GRID = {"orientation": "hexagonal", "tilewidth": 28, "tileheight": 32, "hexsidelength": 16}


def attributes(values):
    return " ".join(f'{name}="{value}"' for name, value in values.items())


def tmx(body, tiles="", tileset=SHEET, **grid):
    head = '<?xml version="1.0" encoding="UTF-8"?>\n'
    return f"{head}<map {attributes(GRID | grid)}>\n{tileset.format(tiles)}\n{body}\n</map>\n"


def tmj(layers, tilesets=({"firstgid": 1, "name": "land"},), **grid):
    return json.dumps(GRID | grid | {"layers": layers, "tilesets": tilesets})


def layer(rows, inside="", data=None, **more):
    height, width = np.shape(rows)
    data = data or f'<data encoding="csv">{csv(rows)}</data>'
    return f"<layer {attributes({'width': width, 'height': height} | more)}>{inside}{data}</layer>"


def csv(rows):
    return "\n" + ",\n".join(",".join(map(str, row)) for row in rows) + "\n"


def packed(data, compression=""):
    text = base64.b64encode(data).decode()
    return f'<data encoding="base64" compression="{compression}">\n  {text}\n </data>'


def properties(**values):
    types = {bool: "bool", int: "int", float: "float", str: "string"}
    listed = (
        f'<property name="{name}" type="{types[type(value)]}" value="{value}"/>'
        for name, value in values.items()
    )
    return f"<properties>{''.join(listed)}</properties>"


def terrains(hex_map):
    return [hex_map.palette.find(int(i)).name for i in hex_map.get(hex_map.cells(), "terrain")]
