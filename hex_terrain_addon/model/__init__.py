"""The cells of a map and the maths on them. numpy only."""
