"""The shader nodes of a ground that has textures or grid lines.

They read only the attributes that ``meshing.core.attribute_names`` offers to any material.
"""

from collections.abc import Sequence
from typing import Any

from ...meshing.core.attribute_names import COVER, NEARNESS, OCCLUSION, TINT, weights_attribute
from ...model.cells.palette import Terrain
from ...model.grid.layout import SQRT3
from ...model.settings import Settings
from ..chunks.part_materials import COLOR_ATTRIBUTE
from .node_graph import PREFIX, Graph, rgba

_BOX_BLEND = 0.3


def build_ground_nodes(
    material: Any, settings: Settings, textures: Sequence[tuple[Terrain, Any]]
) -> None:
    """Make anew what feeds the material's base colour. ``textures`` are terrains with images."""
    tree = material.node_tree
    made = [node for node in tree.nodes if node.name.startswith(PREFIX)]
    made = made or [node for node in tree.nodes if node.type == "VERTEX_COLOR"]
    fed = [k.to_socket for k in tree.links if k.from_node in made and k.to_node not in made]
    fed = fed or [n.inputs["Base Color"] for n in tree.nodes if n.type == "BSDF_PRINCIPLED"]
    for node in made:
        tree.nodes.remove(node)
    graph = Graph(tree)
    color = graph.add("VertexColor", layer_name=COLOR_ATTRIBUTE)[0]
    if textures:
        color = _textured(graph, color, settings, textures)
    if settings.grid_opacity:
        color = graph.mix("MIX", _grid(graph, settings), color, rgba(settings.grid_color))
    for socket in fed:
        tree.links.new(color, socket)
    if fed:
        graph.arrange(fed[0].node)


def _textured(
    graph: Graph, color: Any, settings: Settings, textures: Sequence[tuple[Terrain, Any]]
) -> Any:
    # A chunk's place under its root makes its own coordinates the map's, wherever the root is.
    origin = graph.add("Attribute", attribute_type="OBJECT", attribute_name="location")["Vector"]
    position = graph.vector("ADD", graph.add("TexCoord")["Object"], origin)
    total, covered = (0, 0, 0), 0
    for terrain, image in textures:
        name, axis = weights_attribute(terrain.id)
        weight = graph.axes(name)[axis]
        scale = (1 / (terrain.texture_size * settings.cell_size),) * 3
        # Projected from three sides, so that a cliff gets the image face on.
        texture = graph.add(
            "TexImage",
            graph.vector("MULTIPLY", position, scale),
            image=image,
            projection="BOX",
            projection_blend=_BOX_BLEND,
        )["Color"]
        total = graph.vector("MULTIPLY_ADD", texture, weight, total)
        covered = graph.math("ADD", weight, covered)
    light = graph.math(
        "SUBTRACT", 1, graph.attribute(OCCLUSION)["Fac"]
    )  # the colour has it already
    total = graph.vector("MULTIPLY", total, light)
    blended = graph.vector("MULTIPLY_ADD", color, graph.math("SUBTRACT", 1, covered), total)
    # Rock and painted colours keep the texture's light and dark.
    tinted = graph.mix("COLOR", graph.add("Attribute", attribute_name=TINT)["Fac"], blended, color)
    if not settings.is_landscape:
        return tinted
    is_covered = graph.math("MINIMUM", graph.add("Attribute", attribute_name=COVER)["Fac"], 1)
    return graph.mix("MIX", is_covered, tinted, color)


def _grid(graph: Graph, settings: Settings) -> Any:
    """On a border, the nearest two cells are equally near."""
    a, b, c = graph.axes(NEARNESS)
    nearest = graph.math("MAXIMUM", graph.math("MAXIMUM", a, b), c)
    furthest = graph.math("MINIMUM", graph.math("MINIMUM", a, b), c)
    second = graph.math("SUBTRACT", graph.math("SUBTRACT", 1, nearest), furthest)
    lead = graph.math("SUBTRACT", nearest, second)  # from 1 to 0 over half the span of a blend
    span = SQRT3 * (1 if settings.is_landscape else 1 - settings.solid)
    width = min(settings.grid_width / span, 0.99)
    return graph.math("MULTIPLY", graph.math("LESS_THAN", lead, width), settings.grid_opacity)
