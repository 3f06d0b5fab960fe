"""manifest.json: the one file that a game opens first. Builds write it, and never rely on it."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from ...formats.writing.atomic import replacing
from ...meshing.core.chunks import ChunkKey
from ...model.entities.entity import numbered
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ..contents.data_file import data_header, entity_in
from ..contents.region import chunk_keys, has_cells
from ..options import BuildOptions
from .piece_files import Piece, Receipt

MANIFEST = "manifest.json"
FORMAT = "hex-terrain-chunks"


def check_replaceable(folder: Path) -> None:
    """Many programs have a manifest.json of their own."""
    try:
        with (folder / MANIFEST).open("rb") as file:
            opening = file.read(1 << 16)
    except FileNotFoundError:
        return
    except OSError as error:
        raise HexTerrainError(f"cannot write {folder / MANIFEST}: {error.strerror}") from None
    if opening.strip() and f'"{FORMAT}"'.encode() not in opening:
        raise HexTerrainError(
            f"{folder / MANIFEST} is not from Hex Terrain; move it, or build to another name"
        )


class Manifest:
    def __init__(self, hex_map: HexMap, keys: list[ChunkKey], options: BuildOptions) -> None:
        self._hex_map, self._keys, self._options = hex_map, set(keys), options
        entities, space = numbered(hex_map.entities), options.engine_space
        self._entities = [entity_in(space, hex_map, entity) for entity in entities]
        for plain in self._entities:
            plain["load_first"] = plain["components"].get("loading", {}).get("load_first") is True
        # The places of each chunk's entities among the map's. None has those off every chunk.
        self.places: dict[ChunkKey | None, list[int]] = defaultdict(list)
        homes = chunk_keys(hex_map.settings, [plain["cell"] for plain in self._entities])
        for place, (i, j) in enumerate(homes.tolist()):
            self.places[(i, j) if self.has_chunk((i, j)) else None].append(place)

    def has_chunk(self, key: ChunkKey) -> bool:
        """Whether the map has cells there, built or not."""
        return key in self._keys or (self._hex_map.is_endless and has_cells(self._hex_map, key))

    def entities_of(self, key: ChunkKey | None) -> list[dict[str, Any]]:
        return [self._entities[place] for place in self.places[key]]

    def write(
        self, folder: Path, suffix: str, pieces: dict[Piece, Receipt], **details: Any
    ) -> None:
        """List these pieces. A manifest that would be the same is left alone."""
        files = {piece: _files(piece, receipt, suffix) for piece, receipt in pieces.items()}
        heading = {
            "format": FORMAT,
            **data_header(self._hex_map, self._options),
            **details,
            "chunk_size": self._hex_map.settings.chunk_size,
            "models": next((f for piece, f in files.items() if not piece.key and f["file"]), None),
            "entities": self.entities_of(None),
        }
        chunks = [
            {
                "chunk": piece.key,
                **files[piece],
                "bounds": dict(zip(("min", "max"), receipt.bounds, strict=False)),
                "neighbors": self._neighbors(piece.key),
                "entities": self.entities_of(piece.key),
            }
            for piece, receipt in pieces.items()
            if piece.key
        ]
        lines = "".join(f' "{name}": {json.dumps(plain)},\n' for name, plain in heading.items())
        rows = ",\n".join(f"  {json.dumps(chunk)}" for chunk in chunks)
        content, path = f'{{\n{lines} "chunks": [\n{rows}\n ]\n}}\n'.encode(), folder / MANIFEST
        if not path.is_file() or path.read_bytes() != content:
            with replacing(path) as staged:
                staged.write_bytes(content)

    def _neighbors(self, key: ChunkKey) -> list[ChunkKey]:
        around = [(key[0] + i, key[1] + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]
        if columns := self._hex_map.settings.wrap_columns:
            across = -(-columns // self._hex_map.settings.chunk_size)
            around = list(dict.fromkeys((i % across, j) for i, j in around))
        return [other for other in around if other != key and self.has_chunk(other)]


def _files(piece: Piece, receipt: Receipt, suffix: str) -> dict[str, Any]:
    names, main = receipt.names, piece.stem(receipt.mesh_hash or piece.hash) + suffix
    return {
        "hash": piece.hash,
        "file": main if main in names else None,
        "data": piece.data_name,
        "companions": [name for name in names if name != main],
    }
