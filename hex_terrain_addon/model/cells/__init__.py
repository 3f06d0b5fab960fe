"""What a cell holds: layers, the palette, and the pages that store them."""
