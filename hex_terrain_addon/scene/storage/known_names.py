"""A map knows data-blocks by name. Each remembers the names that it was chosen under."""

from typing import Any

KNOWN_AS = "hex_terrain_known_as"  # a name a line
MODEL_KNOWN_AS = (
    "hex_terrain_model_known_as"  # likewise for entities, whose model may be a prop too
)


def find_known(blocks: Any, name: str, mark: str = KNOWN_AS) -> Any:
    """The one of ``blocks`` that was chosen under this name, else the one that has it, or None."""
    if not name:
        return None
    named = blocks.get(name)
    if named and name in known_names(named, mark):
        return named
    renamed = [other for other in blocks if name in known_names(other, mark)]
    return min(renamed, key=lambda other: other.session_uid, default=named)


def present_name(blocks: Any, name: str) -> str:
    block = find_known(blocks, name)
    return block.name if block else name


def add_known_name(block: Any, name: str, mark: str = KNOWN_AS) -> None:
    if not block.library and name not in known_names(block, mark):
        block[mark] = "\n".join([*known_names(block, mark), name])


def keep_known(block: Any, name: str) -> None:
    """Note that a map knows a data-block by this name, and have Blender save it even if unused."""
    add_known_name(block, name)
    if not block.library and not block.use_fake_user:
        block.use_fake_user = True


def choose(blocks: Any, name: str) -> None:
    """The artist has picked what has this name now, whatever had it before."""
    if block := blocks.get(name):
        keep_known(block, name)


def known_names(block: Any, mark: str = KNOWN_AS) -> list[str]:
    return str(block.get(mark, "")).splitlines()
