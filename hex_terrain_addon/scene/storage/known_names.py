"""A map knows data-blocks by name. Each remembers the names that it was chosen under."""

from typing import Any

_KNOWN_AS = "hex_terrain_known_as"  # a name a line


def find_known(blocks: Any, name: str) -> Any:
    """The one of ``blocks`` that was chosen under this name, else the one that has it, or None."""
    if not name:
        return None
    named = blocks.get(name)
    if named and name in _names_of(named):
        return named
    renamed = [other for other in blocks if name in _names_of(other)]
    return min(renamed, key=lambda other: other.session_uid, default=named)


def present_name(blocks: Any, name: str) -> str:
    block = find_known(blocks, name)
    return block.name if block else name


def keep_known(block: Any, name: str) -> None:
    """Note that a map knows a data-block by this name, and have Blender save it even if unused."""
    if not block.library and name not in _names_of(block):
        block[_KNOWN_AS] = "\n".join([*_names_of(block), name])
    if not block.library and not block.use_fake_user:
        block.use_fake_user = True


def choose(blocks: Any, name: str) -> None:
    """The artist has picked what has this name now, whatever had it before."""
    if block := blocks.get(name):
        keep_known(block, name)


def _names_of(block: Any) -> list[str]:
    return str(block.get(_KNOWN_AS, "")).splitlines()
