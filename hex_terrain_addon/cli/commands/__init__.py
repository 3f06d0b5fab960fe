"""One module a command. ``main.COMMANDS`` lists them."""
