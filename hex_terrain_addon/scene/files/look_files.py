"""A look as a .blend of its own: settings, palette, prop rules, and the assets that they name.

Each asset is marked with the look's id and its name there. So it is found again under any new
name, and applying a look twice, or in the file that it came from, copies nothing.
"""

import json
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy

from ...formats.document.header import header_from_plain, header_to_plain
from ...formats.writing.atomic import replacing
from ...meshing.core.parts import PARTS
from ...model.cells.palette import Palette
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.kits.kit import FITTED_SETTINGS
from ...model.props.rules import ALL_TERRAINS, with_rule
from ...model.settings import Settings
from ...model.tiling.switching import generated
from ..chunks.objects import is_chunk
from ..storage.known_names import KNOWN_AS, add_known_name, find_known, keep_known

_TEXT = "Hex Terrain Look"
_FROM_LOOK = "hex_terrain_from_look"
_VERSION = 1
_SECTIONS = ("settings", "palette", "layers", "props", "look")
_SETTINGS_THAT_STAY = ("orientation", "cell_size", "chunk_size", "wrap_columns", "seed")


def save_look(hex_map: HexMap, path: Path) -> None:
    look_id, assets = secrets.token_hex(4), set()
    whole = header_to_plain(generated(hex_map))  # a kit's proportions suit only its tiles
    header = {name: plain for name, plain in whole.items() if name in _SECTIONS}
    names: dict[str, dict[str, str]] = {}  # by kind: the name in the map, and that in the file
    for kind, name in _assets_named(hex_map):
        block = find_known(getattr(bpy.data, kind), name)
        if block and not block.is_missing and not _holds_chunks(block):
            add_known_name(block, f"{look_id} {name}", _FROM_LOOK)
            names.setdefault(kind, {})[name] = block.name
            assets.add(block)
    with replacing(path) as temporary, ExitStack() as restore:
        text: Any = bpy.data.texts.new(_TEXT)
        restore.callback(bpy.data.texts.remove, text)
        text.write(json.dumps({"version": _VERSION, "id": look_id, "assets": names, "map": header}))
        for image in _unpacked_images(assets):
            is_only_here = image.is_dirty  # painted and not saved, so it had better stay packed
            image.pack()
            if not is_only_here:
                restore.callback(image.unpack, method="REMOVE")
        bpy.data.libraries.write(str(temporary), {text, *assets}, path_remap="ABSOLUTE")


def apply_look(hex_map: HexMap, path: Path) -> None:
    """Terrains and layers of props are matched by name. The cells stay as they are."""
    if not path.is_file():
        raise HexTerrainError(f"{path}: there is no such file")
    try:
        look_id, names, look = _read(path)
        _give_look(hex_map.copy(), look, lambda _, name: name)  # a trial, before any appending
    except HexTerrainError as error:
        raise HexTerrainError(f"{path}: {error}") from None
    present = _appended(path, look_id, names)
    _give_look(hex_map, look, lambda kind, name: present.get((kind, name), name))


def _give_look(hex_map: HexMap, look: HexMap, name_of: Callable[[str, str], str]) -> None:
    """``name_of`` takes an asset's kind and name in the look, and gives its name in this file."""
    staying = _SETTINGS_THAT_STAY + (FITTED_SETTINGS if hex_map.kit.enabled else ())
    shown = {n: getattr(look.settings, n) for n in Settings.specs() if n not in staying}
    hex_map.settings = hex_map.settings.replace(**shown)
    materials = {part: name_of("materials", getattr(look.look, part)) for part in PARTS}
    modifiers = name_of("objects", look.look.modifiers)
    hex_map.look = look.look.replace(**materials, modifiers=modifiers)
    palette = hex_map.palette
    for terrain in look.palette:
        new = terrain.replace(texture=name_of("images", terrain.texture))
        if terrain.name in palette:
            old = palette.find(terrain.name)
            new = new.replace(id=old.id, name=old.name)
            palette = Palette(tuple(new if t is old else t for t in palette), palette.next_id)
        else:
            palette = Palette((*palette, new.replace(id=palette.next_id)))
    hex_map.palette = palette
    _give_prop_rules(hex_map, look, name_of)


def _give_prop_rules(hex_map: HexMap, look: HexMap, name_of: Callable[[str, str], str]) -> None:
    """The map keeps its own rules only for layers and terrains that the look does not have."""
    for name, layer in look.layers.items():
        if layer.kind == "density" and name not in hex_map.layers:
            hex_map.add_layer(layer)
    ids = {terrain.id: hex_map.palette.find(terrain.name).id for terrain in look.palette}
    ids[ALL_TERRAINS] = ALL_TERRAINS
    own_layers = hex_map.layers.keys() - look.layers.keys()
    rules = tuple(
        r for r in hex_map.props if r.layer in own_layers or r.terrain not in ids.values()
    )
    for rule in look.props:
        if rule.terrain in ids:
            collection = name_of("collections", rule.collection)
            rules = with_rule(rules, rule.replace(collection=collection, terrain=ids[rule.terrain]))
    hex_map.props = rules


def _assets_named(hex_map: HexMap) -> Iterator[tuple[str, str]]:
    yield from (("materials", getattr(hex_map.look, part)) for part in PARTS)
    yield from (("images", terrain.texture) for terrain in hex_map.palette.textured)
    yield from (("collections", rule.collection) for rule in hex_map.props)
    yield "objects", hex_map.look.modifiers


def _holds_chunks(block: Any) -> bool:
    return any(map(is_chunk, getattr(block, "all_objects", [block])))


def _unpacked_images(assets: set[Any]) -> list[Any]:
    """Those that the assets use at any depth, and that could be packed."""
    users, needed = bpy.data.user_map(), set(assets)
    while more := {block for block, by in users.items() if block not in needed and by & needed}:
        needed |= more
    images = (b for b in needed if isinstance(b, bpy.types.Image) and not b.library)
    return [
        image
        for image in images
        if (image.is_dirty or (image.source == "FILE" and not image.packed_file)) and image.size[0]
    ]


def _read(path: Path) -> tuple[str, dict[tuple[str, str], str], HexMap]:
    """The look's id, its assets' names in the file, and a map with no cells that has the look."""
    if (text := _text_in(path)) is None:
        raise HexTerrainError("it is not a .blend that this version of Blender can read")
    if not text:
        raise HexTerrainError("it is not a saved look: open it, and use Save Look there")
    try:
        plain = json.loads(text)
        if plain["version"] > _VERSION:
            raise HexTerrainError("it was saved by a newer Hex Terrain")
        look = header_from_plain(plain["map"])
        known = ((key, plain["assets"].get(key[0], {}).get(key[1])) for key in _assets_named(look))
        return str(plain["id"]), {key: str(name) for key, name in known if name}, look
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise HexTerrainError("the look in it is damaged") from None


def _text_in(path: Path) -> str | None:
    """Raises nothing: a traceback that kept the temporary data alive would crash Blender."""
    data: Any = bpy.data
    try:
        with data.temp_data(filepath=f"{path}.reader") as temporary:
            with temporary.libraries.load(str(path), link=True) as (found, linked):
                linked.texts = [name for name in found.texts if name.startswith(_TEXT)][:1]
            return "".join(text.as_string() for text in linked.texts)
    except OSError:
        return None


def _appended(
    path: Path, look_id: str, names: dict[tuple[str, str], str]
) -> dict[tuple[str, str], str]:
    """What each asset is called in the open file, which gains those that it lacks."""

    def find(kind: str, name: str) -> Any:
        blocks = getattr(bpy.data, kind)
        return find_known(blocks, f"{look_id} {name}", _FROM_LOOK)

    if lacking := [key for key in names if find(*key) is None]:
        libraries: Any = bpy.data.libraries
        with libraries.load(str(path)) as (found, appended):
            for kind in {kind for kind, _ in lacking}:
                wanted = {names[key] for key in lacking if key[0] == kind}
                setattr(appended, kind, sorted(wanted.intersection(getattr(found, kind))))
    present = {}
    for key in names:
        if block := find(*key):
            if key in lacking:
                block.pop(KNOWN_AS, None)  # its old names may mean others here
            keep_known(block, block.name)
            present[key] = block.name
    return present
