"""What every mesher reads and hands back: chunks, windows of cells, and parts."""
