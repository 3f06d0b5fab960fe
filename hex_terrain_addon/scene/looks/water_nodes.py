"""The shader nodes of living water: waves, currents and foam that move with the frame.

They read the colour and the attributes that the mesher gives water. Lengths are in cell sizes.
"""

from math import tau
from typing import Any

from ...meshing.core.attribute_names import FLOW, FOAM, SHORE, WATER_KIND
from ...meshing.water.shore_distance import SHORE_REACH
from ...model.settings import Settings
from ..chunks.part_materials import COLOR_ATTRIBUTE
from .node_graph import PREFIX, Graph, rgba

_WAVELENGTH, _WAVE_PERIOD = 0.42, 2.6  # and seconds
_CURRENT = 0.3  # cells that a river runs in a second
_ROUGHNESS, _SPRAY_GLOW = 0.3, 0.22


def build_water_nodes(material: Any, settings: Settings, part: str, is_tinted: bool) -> None:
    """Make anew what feeds the Principled BSDF of the material of "water" or "river".

    Weed, ice and lava take time to render, so only a map that ``is_tinted`` has their nodes.
    """
    tree = material.node_tree
    shader = next((node for node in tree.nodes if node.type == "BSDF_PRINCIPLED"), None)
    if shader is None:  # the artist has put another in its place
        return
    tree.animation_data_clear()
    for node in [n for n in tree.nodes if n.name.startswith(PREFIX) or n.type == "VERTEX_COLOR"]:
        tree.nodes.remove(node)
    water = _Water(Graph(tree), settings)
    for name, value in water.inputs(part == "river", is_tinted).items():
        water.graph.link(value, shader.inputs[name])
    water.graph.arrange(shader)


class _Water:
    def __init__(self, graph: Graph, settings: Settings) -> None:
        self.graph, self._settings = graph, settings
        self._seconds = _seconds(graph)
        self._shore, self._foam = (graph.attribute(name)["Fac"] for name in (SHORE, FOAM))
        self._murk, self._ice, self._lava = graph.axes(WATER_KIND)
        # A chunk's place under its root makes its own coordinates the map's, wherever the root is.
        origin = graph.add("Attribute", attribute_type="OBJECT", attribute_name="location")
        position = graph.vector("ADD", graph.add("TexCoord")["Object"], origin["Vector"])
        self._place = graph.vector("MULTIPLY", position, (1 / settings.cell_size,) * 3)

    def inputs(self, is_river: bool, is_tinted: bool) -> dict[str, Any]:
        g = self.graph
        color, alpha = g.add("VertexColor", layer_name=COLOR_ATTRIBUTE)
        ripples = self._noise((3.2, 5.5, 1), (0.12, 0.2, 0.3), detail=1.5)
        swell = self._noise((0.75, 0.75, 0), (0.02, 0, 0.07), detail=1)
        white, light = self._current() if is_river else self._waves(swell, ripples)
        white = g.math("MAXIMUM", white, self._churn())
        frozen = g.math("ADD", self._ice, self._lava)
        lively = g.ramp(g.math("ADD", frozen, self._murk), 0.1, 0.55, 1, 0)

        shade = g.math("MULTIPLY_ADD", light, g.ramp(frozen, 0, 1, 1, 0), 1)
        color = g.vector("MULTIPLY", color, shade)
        white = g.math("MULTIPLY", white, lively)
        color = g.mix("MIX", white, color, rgba(self._settings.foam_color))
        # Spray scatters light, so a fall is not grey in the shade.
        glow = g.vector("MULTIPLY", color, g.math("MULTIPLY", self._foam, _SPRAY_GLOW))
        matte = white
        if is_tinted:
            color, heat, solid = self._with_plates(self._with_weed(color))
            glow, matte = (
                g.vector("MULTIPLY_ADD", glow, lively, heat),
                g.math("MAXIMUM", white, solid),
            )
        bump = g.add("Bump")[0]
        for name, value in {
            "Strength": g.ramp(lively, 0, 1, 0.1, 0.5),
            "Distance": 0.05 * self._settings.cell_size,
            "Height": ripples,
        }.items():
            g.link(value, bump.node.inputs[name])
        return {
            "Base Color": color,
            "Alpha": g.math("MAXIMUM", alpha, matte),
            "Roughness": g.ramp(matte, 0, 1, _ROUGHNESS, 0.8),
            "Specular IOR Level": 0.25,
            "Normal": bump,
            "Emission Color": glow,
            "Emission Strength": 1,
        }

    def _noise(self, scale: tuple, drift: tuple, detail: float = 0) -> Any:
        g = self.graph
        moved = g.vector("MULTIPLY", self._seconds, drift)
        return g.noise(g.vector("MULTIPLY_ADD", self._place, scale, moved), detail=detail)

    def _waves(self, swell: Any, ripples: Any) -> tuple[Any, Any]:
        """Foam, and how much lighter the water is. Crests grow as they near the shore."""
        g, shore = self.graph, self._shore
        phase = g.math("MULTIPLY_ADD", shore, 1 / _WAVELENGTH, g.math("MULTIPLY", swell, 2.2))
        phase = g.math("MULTIPLY_ADD", ripples, 0.22, phase)
        behind = g.math("FRACT", g.math("MULTIPLY_ADD", self._seconds, 1 / _WAVE_PERIOD, phase))
        near = g.ramp(shore, 0.85 * SHORE_REACH, 0.1)
        gaps = self._noise((1.5, 1.5, 0), (0, 0.03, 0.11))
        width = g.math("MULTIPLY_ADD", near, 0.38, g.math("MULTIPLY_ADD", gaps, 0.9, -0.62))
        width = g.math("MULTIPLY", width, g.ramp(near, 0, 0.25))
        front = g.ramp(behind, 0, 0.025)
        crest = g.math("MULTIPLY", g.ramp(g.math("SUBTRACT", width, behind), 0, 0.05), front)
        crest = g.math("MULTIPLY", crest, g.ramp(near, 0, 0.9, 0.35, 0.92))
        wake = g.math("MULTIPLY", g.math("MULTIPLY", g.ramp(behind, 0.75, 0), front), near)
        glints = g.ramp(ripples, 0.64, 0.68, 0, 0.22)
        light = g.math("MULTIPLY_ADD", wake, 0.28, g.ramp(swell, 0.3, 0.7, -0.09, 0.05))
        return crest, g.math("ADD", light, glints)

    def _current(self) -> tuple[Any, Any]:
        """Foam and light in streaks. V goes round a circle, since it starts again in each cell."""
        g = self.graph
        across, along, _ = g.add("SeparateXYZ", g.add("TexCoord")["UV"])
        turn = g.math("MULTIPLY", g.math("MULTIPLY_ADD", self._seconds, -_CURRENT, along), tau)
        ring = g.add("CombineXYZ", across, g.math("COSINE", turn), g.math("SINE", turn))[0]
        variety = g.vector("MULTIPLY", self._place, (0.3, 0.3, 0.3))
        streaks = g.noise(g.vector("MULTIPLY_ADD", ring, (5.5, 0.75, 0.75), variety), detail=1)
        speed = g.add("VectorMath", g.attribute(FLOW)["Vector"], operation="LENGTH")["Value"]
        running = g.ramp(speed, 0.1, 0.7)
        white = g.ramp(g.math("MULTIPLY_ADD", self._foam, 0.17, streaks), 0.63, 0.67)
        white = g.math("MULTIPLY", white, g.ramp(self._foam, 0, 0.4, 0.4, 0.95))
        light = g.ramp(streaks, 0.35, 0.65, -0.14, 0.2)
        return g.math("MULTIPLY", white, running), g.math("MULTIPLY", light, running)

    def _churn(self) -> Any:
        """Foam that boils at the foot of a fall, and pours down its face."""
        g = self.graph
        bubbles = self._noise((17, 17, 2.5), (0, 0, 2.4))
        white = g.ramp(g.math("MULTIPLY_ADD", self._foam, 0.34, bubbles), 0.77, 0.82)
        return g.math("MULTIPLY", white, g.ramp(self._foam, 0, 0.1))

    def _with_weed(self, color: Any) -> Any:
        """Mats of duckweed, which gather by the banks of murky water."""
        g = self.graph
        mats = g.math("MULTIPLY_ADD", self._shore, -0.13, self._noise((2.6,) * 3, (0, 0, 0.015), 3))
        weed = g.ramp(g.math("MULTIPLY_ADD", self._murk, 0.5, mats), 1.0, 1.015, 0, 0.85)
        return g.mix("MIX", weed, color, rgba("#7d9a3c"))

    def _with_plates(self, color: Any) -> tuple[Any, Any, Any]:
        """Floes of ice, and crust on lava: the colour, the glow, and where they are."""
        g = self.graph
        wobble = self._noise((2.5, 2.5, 0), (0, 0, 0))
        place = g.vector("MULTIPLY_ADD", wobble, (0.25, -0.2, 0), self._place)
        flat = {"voronoi_dimensions": "2D"}
        crack = g.add("TexVoronoi", place, 1.7, feature="DISTANCE_TO_EDGE", **flat)["Distance"]
        chance = g.add("SeparateXYZ", g.add("TexVoronoi", place, 1.7, **flat)["Color"])[0]
        gap = g.math(
            "MULTIPLY", g.math("SUBTRACT", 1.02, self._ice), g.ramp(chance, 0, 1, 0.5, 1.1)
        )
        floe = g.math(
            "MULTIPLY",
            g.ramp(g.math("SUBTRACT", crack, gap), 0, 0.015),
            g.ramp(self._ice, 0.1, 0.15),
        )
        under = g.mix("MIX", g.ramp(self._ice, 0, 0.5, 0, 0.85), color, rgba("#3f9dc0"))
        color = g.mix("MIX", floe, under, g.mix("MIX", chance, rgba("#c4e2f0"), rgba("#f3f9fc")))

        pulse = self._noise((0.9, 0.9, 0), (0.05, 0, 0.15))
        heat = g.ramp(g.math("MULTIPLY_ADD", pulse, -0.75, crack), -0.2, -0.42)
        molten = g.smooth(self._lava, 0.3, 0.7)
        glow = g.mix("MIX", g.ramp(heat, 0.45, 1), (1, 0.07, 0.004, 1), (1.5, 0.55, 0.03, 1))
        glow = g.vector("MULTIPLY", glow, g.math("MULTIPLY", g.smooth(heat, 0, 0.45), molten))
        return g.mix("MIX", molten, color, rgba("#35211e")), glow, g.math("MAXIMUM", floe, molten)


def _seconds(graph: Graph) -> Any:
    """Its driver is so simple that Blender runs it with no Python, even in an untrusted file."""
    socket = graph.add("Value", label="Seconds")[0]
    driver = socket.driver_add("default_value").driver
    for name in ("fps", "fps_base"):
        variable = driver.variables.new()
        variable.name, variable.type = name, "CONTEXT_PROP"
        variable.targets[0].context_property = "ACTIVE_SCENE"
        variable.targets[0].data_path = f"render.{name}"
    driver.expression = "frame * fps_base / fps"
    return socket
