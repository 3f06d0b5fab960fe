from pathlib import Path

import pytest

DOCS = Path(__file__).parents[1] / "docs"


def test_the_sidebar_has_seven_panels_in_the_order_of_the_work(bpy):
    panels = [getattr(bpy.types, name) for name in dir(bpy.types) if "HEX_TERRAIN_PT" in name]
    top = [p for p in panels if p.bl_region_type == "UI" and not getattr(p, "bl_parent_id", "")]
    labels = [panel.bl_label for panel in sorted(top, key=lambda panel: panel.bl_order)]
    assert labels == ["Map", "Brush", "Palette", "Look", "Props", "Game", "Export"]


def test_every_command_is_in_a_menu(bpy):
    from hex_terrain_addon.panels import commands, editing_menus

    listed = {name for menu in commands.classes for name in getattr(menu, "commands", ())} - {""}
    rows = editing_menus._CELL_COMMANDS + editing_menus._ARTWORK_COMMANDS
    listed |= {row[1] for row in rows if row}
    operators = {name: getattr(bpy.ops.hex_terrain, name) for name in dir(bpy.ops.hex_terrain)}
    assert listed <= operators.keys()
    drawn_singly = {"new_map", "generate", "import_map", "recover_map", "purge_map"}
    drawn_singly |= {"set_style", "open_look", "make_editable", "install_runtime"}
    given_cells_by_a_tool = {"brush", "stroke", "stamp", "add_entity", "pin_tile", "tag_tile"}
    public = {name for name, operator in operators.items() if "INTERNAL" not in operator.bl_options}
    assert public - listed - drawn_singly - given_cells_by_a_tool == set()


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("bpy.ops.hex_terrain.sea_level", "brush"),
        ("bpy.ops.hex_terrain.import_kit", "tile-kits"),
        ("bpy.ops.hex_terrain.new_map", "maps"),
        ("bpy.types.BrushSettings.radius", "brush"),
        ("bpy.types.HexTerrainStreaming.rule", "big-worlds"),
    ],
)
def test_f1_finds_the_page(bpy, monkeypatch, name, page):
    from hex_terrain_addon.panels import manual

    monkeypatch.setattr(manual, "MANUAL", DOCS)
    found = bpy.types.WM_OT_doc_view_manual._lookup_rna_url(name, verbose=False)
    assert found == (DOCS / f"{page}.md").as_uri()
    assert all((DOCS / f"{each}.md").is_file() for each in manual.PAGES)
