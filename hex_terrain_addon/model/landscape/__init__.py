"""The Landscape: the cells as one height field, sampled on a triangular lattice.

Lengths are in cell sizes, and x and y are those of a pointy-top map. A point is a cell and a place
within it, and its height takes only +, -, *, / and square roots of float32, element by element.
So it has the same bits in any chunk, on any platform, and at any distance from the origin.
"""
