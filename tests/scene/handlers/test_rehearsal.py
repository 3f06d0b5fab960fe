from hex_terrain_addon.meshing.stepped import stencils
from hex_terrain_addon.meshing.stepped.case_table import CaseTable
from hex_terrain_addon.scene.handlers import rehearsal
from hex_terrain_addon.scene.live import active_map
from tests.scene.inspection import data_blocks, reopen, save


def test_after_a_rehearsal_meshing_an_opened_map_meets_no_new_case(
    bpy, live, tmp_path, monkeypatch
):
    save(path := tmp_path / "map.blend")
    stencils._stencils.cache_clear()
    reopen(path)
    blocks, add, drawn = data_blocks(), CaseTable.add, []
    monkeypatch.setattr(CaseTable, "add", lambda *given: drawn.append(add(*given)))
    while rehearsal.tick() is not None:
        pass
    assert drawn
    assert data_blocks() == blocks
    drawn.clear()
    active_map(bpy.context).rebuild()
    assert not drawn
