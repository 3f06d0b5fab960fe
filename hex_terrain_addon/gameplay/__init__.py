"""What a game asks of a map: walkability, paths and the checks of a level. numpy only."""
