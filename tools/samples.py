"""Writes the sample files of the current format versions, which the tests then open for ever.

Run it once for each new version, just before that version is released.
"""

from hex_terrain_addon.formats import json_map, protobuf_map
from hex_terrain_addon.model.entities import Entity, numbered
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.layers import Layer
from hex_terrain_addon.model.settings import Settings

from .environment import ROOT

FOLDER = ROOT / "tests" / "formats"


def sample_map() -> HexMap:
    """Three cells on two pages, with something in every layer and every section."""
    hex_map = HexMap(settings=Settings(orientation="flat", seed=3))
    hex_map.palette = hex_map.palette.added("Forêt", "#336633")
    hex_map.movement = hex_map.movement.with_cost(6, 2.5)
    hex_map.add_layer(Layer("owner", "choice", "Who holds it").with_choices("Red", "青"))
    hex_map.add_layer(Layer("gold", "integer"))
    hex_map.add_layer(Layer("yield", "float"))
    hex_map.add_layer(Layer("border", "boolean", on="edges"))
    hex_map.add((0, 0), gold=-70_000, **{"yield": 0.1})
    hex_map.add((1, 0), water=1, road=0b1001, plants=50, farms=10, buildings=100, walkable=True)
    hex_map.add(
        (-1, 2), elevation=-2, terrain=6, color="#102030", river=0b11, wall=True, owner="青"
    )
    hex_map.set_edges((0, 0), 0, border=True)
    door = Entity(
        type="door",
        name="Ворота",
        table_id=7,
        position=(0.25, -0.5, 0),
        rotation=(0, 0, 30),
        function_name="open_gate",
        components=(("door", (("key", "brass"), ("locked", True))),),
    )
    hex_map.entities = numbered([door])
    return hex_map


if __name__ == "__main__":
    text = "".join(json_map.write_json(sample_map(), release=True))
    (FOLDER / f"version_{json_map.VERSION}.json").write_bytes(text.encode())
    data = protobuf_map.write_protobuf(sample_map())
    (FOLDER / f"version_{protobuf_map.VERSION}.pb").write_bytes(data)
