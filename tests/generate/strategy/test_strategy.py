import json

import numpy as np
import pytest

import hex_terrain_addon as ht
from hex_terrain_addon import HexMap, HexTerrainError, WorldSettings, generate_world, hexes, shapes
from hex_terrain_addon.cli.main import main
from hex_terrain_addon.editing.entities.labels import labels_of
from hex_terrain_addon.editing.symmetry import Motion
from hex_terrain_addon.gameplay.balance import Balance, Share
from hex_terrain_addon.generate.strategy.names import Namer
from hex_terrain_addon.model.notices import collecting

LANDSCAPE = ht.styled(ht.Settings(), "landscape")
MOTIONS = {2: [Motion(3)], 3: [Motion(2)], 4: [Motion(0, 0), Motion(0, 3)], 6: [Motion(1)]}


@pytest.fixture(scope="module")
def world():
    return generate_world(shapes.rectangle(48, 36), WorldSettings(realms=4, players=4), LANDSCAPE)


def test_realms_cover_the_land_and_each_has_a_town_and_a_label(world):
    cells = world.cells()
    realm, water, elevation, wall = (
        world.get(cells, n) for n in ("realm", "water", "elevation", "wall")
    )
    assert realm[water <= elevation].all()
    assert set(realm[wall]) == {1, 2, 3, 4}
    for label in (regions := [label for label in labels_of(world) if label.kind == "region"]):
        owner = world.get(world.layout.to_cell(label.position[:2]), "realm")
        assert world.layers["realm"].choice(int(owner)).name == label.text
    assert len(regions) == 4


def test_starts_are_apart_joined_and_fair(world):
    shares = ht.spawn_balance(world).shares
    lands, cells = [share.land for share in shares], np.array([share.cell for share in shares])
    assert len(shares) == 4 and max(lands) <= 1.1 * min(lands)
    assert np.sort(hexes.distance(cells[:, None], cells))[:, 1].min() >= 8
    assert ht.check(world) == []


def test_making_them_again_replaces_them_and_keeps_the_artists_labels(world):
    named = world.copy()
    ht.add_label(named, "Mine", (5, 5), "region")
    again = ht.regenerate_world(named, WorldSettings(realms=2, players=2), ["realms", "starts"])
    regions = [label.text for label in labels_of(again) if label.kind == "region"]
    assert regions == ["Mine", *(choice.name for choice in again.layers["realm"].choices)]
    assert len(ht.find_entities(again, type="spawn")) == 2


@pytest.mark.parametrize("players", MOTIONS)
@pytest.mark.parametrize(("settings", "rivers"), [(None, "cells"), (LANDSCAPE, "edges")])
def test_a_symmetric_world_is_the_same_for_all(players, settings, rivers):
    wish = WorldSettings(players=players, realms=players, symmetric=True, river_kind=rivers)
    with collecting():
        world = generate_world(shapes.hexagon(18), wish, settings)
    cells = world.cells()
    for motion in MOTIONS[players]:
        for name, layer in world.layers.items():
            here, there = world.get(cells, name), world.get(motion.cells(cells), name)
            if name == "realm":
                assert len(set(zip(here, there, strict=True))) == len(set(here))
            else:
                moved = motion.masks(here) if layer.kind == "directions" else here
                assert np.array_equal(moved, there), name
    assert ht.spawn_balance(world).imbalance == 0
    assert {finding.code for finding in ht.check(world)} <= {"spawn-cut-off"}


@pytest.mark.parametrize(
    ("cells", "wish", "cause"),
    [
        (shapes.hexagon(9), {"players": 5, "symmetric": True}, "2, 3, 4 or 6 players, not 5"),
        (shapes.rectangle(20, 20), {"players": 3, "symmetric": True}, "use a hexagon"),
        (shapes.hexagon(9), {"players": 3, "realms": 4, "symmetric": True}, "a multiple of 3"),
        (shapes.hexagon(1), {"players": 20}, "too little walkable land"),
        (shapes.hexagon(1), {"realms": 20}, "land for only"),
    ],
)
def test_what_cannot_be_made_is_refused_with_the_reason(cells, wish, cause):
    with pytest.raises(HexTerrainError, match=cause), collecting():
        generate_world(cells, WorldSettings(**wish))


def test_check_reports_the_balance_of_any_map(tmp_path, capfd):
    strip = HexMap(shapes.rectangle(10, 1))
    for q in (0, 2):
        ht.add_entity(strip, "spawn", (q, 0))
    ht.save(strip, path := str(tmp_path / "strip.json"))
    assert main(["check", path, "--balance", "--json"]) == 0
    report = json.loads(capfd.readouterr().out)
    assert [spawn["land"] for spawn in report["balance"]["spawns"]] == [1.5, 8.5]
    assert [finding["code"] for finding in report["findings"]] == ["spawns-unfair"]


def test_no_name_is_given_twice():
    namer = Namer(1)
    assert len({namer.town(0) for _ in range(500)}) == 500


@pytest.mark.parametrize("players", [1, 2, 3, 5])
def test_any_number_of_players_get_their_starts(players):
    with collecting():
        world = generate_world(shapes.rectangle(16, 12), WorldSettings(players=players))
    shares = ht.spawn_balance(world).shares
    assert len({share.cell for share in shares if share.land}) == players


@pytest.mark.parametrize(("land", "figure", "is_fair"), [(550, "10%", True), (551, "11%", False)])
def test_the_figure_agrees_with_the_verdict(land, figure, is_fair):
    balance = Balance((Share(1, "A", (0, 0), 500, 1), Share(2, "B", (1, 0), land, 1)))
    assert f"by {figure}:" in str(balance) and balance.is_fair == is_fair
