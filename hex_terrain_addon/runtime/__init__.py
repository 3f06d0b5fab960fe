"""What a game takes with it. The kits in these folders are MIT, and use none of the add-on."""
