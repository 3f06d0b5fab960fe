"""Where each name of the scripting API comes from. The package hands them out on first use."""

# ruff: noqa: F401
from .editing.brush.stroke import apply_brush
from .editing.entities.labels import add_label
from .editing.entities.queries import add_entity, change_entity, find_entities, remove_entity
from .editing.regions import copy_region, stamp_region
from .editing.resizing import resize
from .editing.water import set_sea_level
from .files import load, save, save_protobuf
from .gameplay.balance import spawn_balance
from .gameplay.checks import check
from .gameplay.routes import connected_regions, find_path, movement_range
from .gameplay.sight import line_of_sight
from .gameplay.walkability import walkability
from .generate.endless import endless_map as endless_world
from .generate.endless import freeze
from .generate.settings import WorldSettings
from .generate.world import generate as generate_world
from .generate.world import regenerate as regenerate_world
from .model.cells.layers import Choice, Layer
from .model.errors import HexTerrainError
from .model.grid import hexes, shapes
from .model.hexmap import HexMap
from .model.settings import Settings
from .model.styles import styled
from .model.surface import top_heights
from .scripting import add_to_scene, build, read_from_scene, write_to_scene
