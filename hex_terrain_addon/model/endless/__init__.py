"""What an endless map holds where it was never edited.

Files store only a recipe, so this arithmetic is part of the file formats: a version's output may
never change. That is why it lives in the model and shares nothing with ``generate``, which may
improve. It uses only operations that IEEE 754 defines exactly (+, -, *, /, sqrt).
"""
