"""The writers of glTF, FBX and .blend files."""
