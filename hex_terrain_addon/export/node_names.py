"""Node names made from users' text, which no importer reads as an instruction.

Godot acts on endings such as ``-col`` and ``_noimp`` even before trailing digits, and on ``$col``
anywhere. Unreal acts on beginnings such as ``UCX_``, and Unity on ``_LOD1``. So users' text loses
all its separators, and stands between a word and an ending of ours.
"""

import re

from ..model.entities.entity import Entity

_LONGEST = 28  # bytes; Blender cuts a name at 63


def safe_word(text: str) -> str:
    """``old oak-col`` becomes ``OldOakCol``."""
    joined = "".join(part[:1].upper() + part[1:] for part in re.findall(r"[^\W_]+", text))
    joined = re.sub("(?i)^lod", "ALod", joined)
    return joined.encode()[:_LONGEST].decode(errors="ignore") or "Unnamed"


def file_word(stem: str) -> str:
    """A ``safe_word`` that tells ``chunk_1_-12`` from ``chunk_11_2``: ``Chunk1xm12``."""
    numbers = re.compile(r"(?<=^chunk_)(-?[0-9]+)_(-?[0-9]+)$")
    return safe_word(numbers.sub(lambda found: "x".join(found.groups()).replace("-", "m"), stem))


def entity_node_name(entity: Entity) -> str:
    return f"entity_{safe_word(entity.name or entity.type)}_{entity.id}"


def model_name(text: str, number: int = 0) -> str:
    """``number`` tells apart models whose names come out the same."""
    return f"model_{safe_word(text)}_{number}"
