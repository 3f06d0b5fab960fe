"""Shows the interface in the user's language, through Blender's translation system.

Code elsewhere writes plain English, f-strings included. ``classes`` puts all that is registered
in a context of our own, so that Blender's words for other things are never borrowed.
"""
