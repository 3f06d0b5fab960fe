"""What a world gains in the Landscape style: ranges, other landforms, and longer rivers."""
