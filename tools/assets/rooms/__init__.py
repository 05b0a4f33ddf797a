"""The built-in rooms: their textures, their furniture and the plans that arrange it."""
