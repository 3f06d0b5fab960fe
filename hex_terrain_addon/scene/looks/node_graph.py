"""Builds shader node trees from expressions."""

from typing import Any

from ...meshing.core.parts import linear

PREFIX = "Hex "  # of the nodes made here. Those that the artist adds are left alone
_COLUMN, _ROW = 220, 300


def rgba(color: str) -> tuple[float, ...]:
    """A colour setting as a socket holds it."""
    return tuple(linear(color).tolist())


def only_shader(owner: Any, kind: str) -> Any:
    """Make one new node the whole surface of a world or a material."""
    if owner.node_tree is None:
        owner.use_nodes = True
    tree = owner.node_tree
    output = tree.get_output_node("ALL")
    tree.nodes.remove(output.inputs["Surface"].links[0].from_node)
    shader = tree.nodes.new(kind)
    tree.links.new(shader.outputs[0], output.inputs["Surface"])
    return shader


class Graph:
    """Adds nodes to a tree. An input is a socket to link, or a constant."""

    def __init__(self, tree: Any) -> None:
        self._tree = tree
        self._axes: dict[str, Any] = {}

    def add(self, kind: str, *inputs: Any, **properties: Any) -> Any:
        """The outputs of a new node."""
        node = self._tree.nodes.new(f"ShaderNode{kind}")
        node.name = PREFIX + node.name
        for name, value in properties.items():
            setattr(node, name, value)
        for socket, value in zip([s for s in node.inputs if s.enabled], inputs, strict=False):
            self.link(value, socket)
        return node.outputs

    def link(self, value: Any, socket: Any) -> None:
        if isinstance(value, int | float | tuple):
            socket.default_value = value
        else:
            self._tree.links.new(value, socket)

    def ramp(self, value: Any, start: Any, end: Any, low: Any = 0, high: Any = 1) -> Any:
        """``low`` at ``start`` and ``high`` at ``end``, and level beyond them."""
        return self.add("MapRange", value, start, end, low, high)[0]

    def smooth(self, value: Any, start: Any, end: Any, low: Any = 0, high: Any = 1) -> Any:
        """``ramp`` with rounded ends. ``start`` must be the smaller."""
        inputs = value, start, end, low, high
        return self.add("MapRange", *inputs, interpolation_type="SMOOTHSTEP")[0]

    def noise(self, position: Any, scale: float = 1, detail: float = 0) -> Any:
        """About 0.25 to 0.75."""
        return self.add("TexNoise", position, scale, detail)[0]

    def math(self, operation: str, *inputs: Any) -> Any:
        return self.add("Math", *inputs, operation=operation)[0]

    def vector(self, operation: str, *inputs: Any) -> Any:
        return self.add("VectorMath", *inputs, operation=operation)[0]

    def mix(self, blend_type: str, *inputs: Any) -> Any:
        outputs = self.add("Mix", *inputs, data_type="RGBA", blend_type=blend_type)
        return next(socket for socket in outputs if socket.enabled)

    def attribute(self, name: str) -> Any:
        return self.add("Attribute", attribute_name=name)

    def axes(self, attribute: str) -> Any:
        if attribute not in self._axes:
            vector = self.attribute(attribute)["Vector"]
            self._axes[attribute] = self.add("SeparateXYZ", vector)
        return self._axes[attribute]

    def arrange(self, last: Any) -> None:
        """Lay the nodes out in columns, for the artist who opens the tree."""
        depths = {last.name: 0}
        for link in reversed(self._tree.links):  # each was made after those that feed it
            if link.to_node.name in depths:
                depth = depths[link.to_node.name] + 1
                depths[link.from_node.name] = max(depths.get(link.from_node.name, 0), depth)
        filled: dict[int, int] = {}
        x, y = last.location
        for name, depth in depths.items():
            row = filled[depth] = filled.get(depth, -1) + 1
            self._tree.nodes[name].location = x - depth * _COLUMN - 60 * bool(depth), y - row * _ROW
