"""Maps and their assets in other files: .blend libraries, images and master copies."""
