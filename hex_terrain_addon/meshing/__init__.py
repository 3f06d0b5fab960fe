"""A window of cells in, arrays out. numpy only."""
