"""What a reader gets from files that another process may be replacing."""

import json
import os
from urllib.parse import unquote


def as_read(path):
    """A file's bytes. A .gltf has the contents of each file in the place of its name."""
    if path.suffix.lower() != ".gltf":
        return path.read_bytes()
    while True:
        with path.open("rb") as file:  # while it is open, no other file can take its identity
            document, missing = json.load(file), []
            for entry in (*document["buffers"], *document.get("images", ())):
                try:
                    entry["uri"] = (path.parent / unquote(entry["uri"])).read_bytes().hex()
                except FileNotFoundError:
                    missing.append(entry["uri"])
            if os.path.samestat(os.fstat(file.fileno()), path.stat()):  # else it was no one moment
                assert not missing
                return json.dumps(document).encode()
