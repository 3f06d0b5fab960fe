import json

import pytest
from hypothesis import given, settings
from jsonschema import Draft202012Validator

from hex_terrain_addon.formats.document.header import SECTIONS
from hex_terrain_addon.formats.json.json_map import read_json, write_json
from hex_terrain_addon.model.errors import HexTerrainError
from tools import generated
from tools.schema import json_schema

from ..samples import named_maps

VALIDATOR = Draft202012Validator(json_schema())


def test_the_published_schema_is_current():
    published = (generated.FORMATS / "hex_map.schema.json").read_text()
    assert published == generated.schema_text(), "run python -m tools.generated"


def test_the_schema_is_valid_and_types_every_section():
    Draft202012Validator.check_schema(json_schema())
    assert all("type" in json_schema()["properties"][name] for name in SECTIONS)


@settings(max_examples=6)
@given(named_maps())
def test_what_is_written_passes_the_schema(hex_map):
    VALIDATOR.validate(json.loads("".join(write_json(hex_map, release=True))))


def test_a_file_may_name_its_schema():
    document = {"$schema": "hex_map.schema.json", "version": 1, "cells": [{"q": 0, "r": 0}]}
    assert VALIDATOR.is_valid(document) and len(read_json(json.dumps(document))) == 1


@pytest.mark.parametrize(
    "mistake",
    [
        {"version": 99},
        {"setings": {}},
        {"settings": {"terraces": 99}},
        {"layers": [{"name": "a", "kind": "text"}]},
        {"entities": [{"type": "spawn", "position": [0, 0]}]},
        {"cells": [{"q": 0}]},
        {"cells": [{"q": 0, "r": 0, "river": [6]}]},
        {"cells": [{"q": 0, "r": 0, "walkable": 1}]},
    ],
    ids=str,
)
def test_the_schema_and_the_reader_refuse_the_same_mistakes(mistake):
    document = {"version": 1, "cells": [], **mistake}
    assert not VALIDATOR.is_valid(document)
    with pytest.raises(HexTerrainError):
        read_json(json.dumps(document))
