"""The catalog as plain data, and as a file of its own that maps can share."""

import json
import os
from pathlib import Path
from typing import Any

from ...model.entities.catalog import Catalog, Component, EntityType, Row
from ...model.entities.entity import as_dicts
from ...model.errors import HexTerrainError
from ..messages import located
from ..text import decode
from ..writing.atomic import replacing
from . import strict_json
from .plain import expect, from_plain, record, to_plain

VERSION = 1
MAX_CATALOG_BYTES = 64 * 1024**2


def catalog_to_plain(catalog: Catalog) -> dict[str, Any]:
    return {
        "components": to_plain(catalog.components),
        "types": [{**to_plain(t), "components": as_dicts(t.components)} for t in catalog.types],
    }


def catalog_from_plain(plain: Any) -> Catalog:
    """With no ``components``, the types are made of those of a new map."""
    record(plain, ["types"], ["components"])
    components = Catalog().components
    if "components" in plain:
        with located("components"):
            components = from_plain(tuple[Component, ...], plain["components"])
    types = []
    for number, entry in enumerate(expect(plain["types"], list, "types"), 1):
        with located(f"type {number:,}"):
            record(entry, ["name"], ["components", "size", "rows"])
            with located("rows"):
                rows = from_plain(tuple[Row, ...], entry.get("rows", []))
            types.append(EntityType(**{**entry, "rows": rows}))
    return Catalog(tuple(types), components)


def load_catalog(path: str | os.PathLike[str]) -> Catalog:
    """Read a catalog file, or the catalog of a map's .json."""
    with located(path):
        try:
            if not Path(path).is_file():
                raise HexTerrainError("there is no such file")
            if Path(path).stat().st_size > MAX_CATALOG_BYTES:
                raise HexTerrainError(f"it is larger than the limit of {MAX_CATALOG_BYTES:,} bytes")
            document = expect(strict_json.parse(decode(Path(path).read_bytes())), dict)
        except OSError as error:
            raise HexTerrainError(f"it cannot be read: {error.strerror}") from None
        if "catalog" in document:
            return catalog_from_plain(document["catalog"])
        if (version := expect(document.pop("version", VERSION), int, "version")) > VERSION:
            raise HexTerrainError(
                f"it has format version {version}, and this Hex Terrain reads up to {VERSION}"
            )
        return catalog_from_plain(document)


def save_catalog(catalog: Catalog, path: str | os.PathLike[str]) -> None:
    """Write a catalog as JSON."""
    text = json.dumps(
        {"version": VERSION, **catalog_to_plain(catalog)}, ensure_ascii=False, indent=2
    )
    with replacing(Path(path)) as temporary:
        temporary.write_text(text + "\n", encoding="utf-8", newline="")
