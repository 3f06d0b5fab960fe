"""A per-chunk build: export the chunks that changed, write the manifest, remove stale files."""

import os
import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

import bpy

from ...formats.messages import counted
from ...meshing.core.chunks import ChunkKey
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.notices import inform, progress, warn
from ...package import addon_version
from ...scene.chunks.objects import Journal
from ...scene.files.assets import assets_of
from ...scene.looks.resolving import materials_of
from ...scene.props.sources import PropSources
from ..contents.region import Region, chunks_to_build, describe_empty
from ..options import BuildOptions
from ..temporary_scene import Stage
from .asset_hash import asset_hash
from .input_hashes import chunk_hash, shared_hash
from .manifest import Manifest, check_replaceable
from .piece_export import Exporter, Task, task_for
from .piece_files import Inventory, Piece, Receipt
from .stable_names import WAITING, publish
from .worker import farmed_out

_SUFFIXES = (".glb", ".gltf", ".fbx")
_TASKS_WORTH_A_WORKER = 4


def build_chunks(
    hex_map: HexMap, path: Path, options: BuildOptions, last_check: Callable[[], None]
) -> None:
    """Build into the folder that ``path`` names without its suffix."""
    keys = chunks_to_build(hex_map, options.region if hex_map.is_endless else "")
    region = Region.parse(options.region) if options.region else Region.around(keys)
    if not any(key in region for key in keys):
        warn(describe_empty(hex_map, region))
    PropSources(hex_map).warn_of_problems()  # of the whole map, which no piece sees
    is_new = not (path.parent / path.stem).exists()
    folder, suffix = _prepared_folder(path), path.suffix.lower()
    manifest, before = Manifest(hex_map, keys, options), Inventory(folder)
    in_folder = {piece.key for piece in before.whole if piece.key}
    if hex_map.is_endless:  # its world is whatever has been built of it so far
        keys = sorted({*keys, *filter(manifest.has_chunk, in_folder)})

    def is_in_scope(piece: Piece) -> bool:
        """Another machine may be at work outside the region."""
        return not options.region or bool(piece.key and piece.key in region)

    with Stage():  # stock materials and models are made once, for all the chunks
        assets = _assets_of(hex_map)
        shared = shared_hash(hex_map, options, suffix, bpy.app.version_string, asset_hash(assets))
        hashes: dict[ChunkKey | None, str] = {} if options.props == "merged" else {None: shared}
        for key in progress([k for k in keys if k in region or k in in_folder], "Comparing"):
            hashes[key] = chunk_hash(hex_map, key, options, shared, manifest.entities_of(key))
        wanted = [Piece(key, digest, options.has_stable_names) for key, digest in hashes.items()]
        due = [p for p in wanted if p not in before.whole and (not p.key or p.key in region)]
        exporter = Exporter(hex_map, folder, suffix, options, shared)
        # What an interrupted build left waiting is used if it is still right.
        waiting = Inventory(folder / WAITING)
        waiting.remove_all_but(waiting.whole.keys() & due, lambda p: not p.key or is_in_scope(p))
        earlier = defaultdict(list)
        for piece, receipt in before.whole.items():
            earlier[piece.key].append(receipt)
        tasks = [
            task_for(hex_map, piece, manifest.places[piece.key], earlier[piece.key])
            for piece in due
            if piece not in waiting.whole
        ]
        _carry_out(exporter, tasks, assets)

    made = Inventory(exporter.destination) if due else before
    if lost := [piece for piece in due if piece not in made.whole]:
        raise HexTerrainError(f"{folder / lost[0].data_name} was removed while it was being built")
    new = {piece: made.whole[piece] for piece in due}
    listed = _pieces_to_list(wanted, new, before, shared)
    _repeat_warnings([message for receipt in listed.values() for message in receipt.warnings])
    try:
        last_check()
    except Exception:
        made.remove_all_but((), new.__contains__)
        _remove_if_empty(folder / WAITING)
        if is_new:
            _remove_if_empty(folder)
        raise
    if options.has_stable_names:
        publish(new, before)
        made.remove_all_but((), new.__contains__)
    _remove_if_empty(folder / WAITING)
    current = sum(1 for piece in wanted if piece.key and piece in listed)
    made_with = {"hex_terrain": addon_version(), "blender": bpy.app.version_string}
    complete = current == len(keys) and not hex_map.is_endless
    manifest.write(folder, suffix, listed, complete=complete, made_with=made_with)
    (Inventory(folder) if due else before).remove_all_but(listed, is_in_scope)

    built = sum(1 for piece in due if piece.key)
    lacking = f", {len(keys) - current:,} left for other regions" if current < len(keys) else ""
    inform(f"{folder}: {counted(built, 'chunk')} written, {current - built:,} unchanged{lacking}")


def _prepared_folder(path: Path) -> Path:
    if path.suffix.lower() not in _SUFFIXES:
        raise HexTerrainError(f"cannot build {path} by chunk: that takes {', '.join(_SUFFIXES)}")
    if not path.stem.strip("."):
        raise HexTerrainError(f"cannot build {path} by chunk: it has no name for the folder")
    folder = path.with_suffix("")
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        causes = {
            FileExistsError: "a file has that name",
            FileNotFoundError: f"there is no folder {folder.parent}",
        }
        cause = causes.get(type(error), error.strerror)
        raise HexTerrainError(f"cannot make the folder {folder}: {cause}") from None
    check_replaceable(folder)
    return folder


def _remove_if_empty(*folders: Path) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()


def _assets_of(hex_map: HexMap) -> set[Any]:
    """The data-blocks that a build reads. The artist may have changed the stock ones too."""
    stock = [*PropSources(hex_map).sets(Journal()), *materials_of(hex_map).values()]
    return {*filter(None, stock), *assets_of(hex_map)}


def _carry_out(exporter: Exporter, tasks: list[Task], assets: set[Any]) -> None:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = min(exporter.options.jobs or cores or 1, len(tasks) // _TASKS_WORTH_A_WORKER)
    here = nullcontext(map(exporter.carry_out, tasks))
    with farmed_out(exporter, tasks, count, assets) if count > 1 else here as endings:
        for _ in progress(tasks, "Building"):
            next(endings)


def _pieces_to_list(
    wanted: list[Piece], new: dict[Piece, Receipt], before: Inventory, shared: str
) -> dict[Piece, Receipt]:
    """Outside a region, a chunk from before an edit is better than a hole, if it still fits."""
    whole, earlier = before.whole | new, defaultdict(list)
    for piece, receipt in before.whole.items():
        if receipt.shared_hash == shared:
            earlier[piece.key].append(piece)
    chosen = [
        piece if piece in whole else before.newest(earlier[piece.key])
        for piece in wanted
        if piece in whole or earlier[piece.key]
    ]
    return {piece: whole[piece] for piece in chosen}


def _repeat_warnings(messages: list[str]) -> None:
    """Each kind once: chunks may say the same thing with other numbers."""
    kinds: dict[str, str] = {}
    for message in messages:
        kinds.setdefault(re.sub(r"[0-9]+%", "", message), message)
    for message in kinds.values():
        warn(message)
