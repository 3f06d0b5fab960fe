"""Mixes all that can be done to maps at random, against plain dictionaries. See __main__.py."""
