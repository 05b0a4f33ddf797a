"""Meshes, materials and a glTF writer, shared by the rooms and the building kit.

Metres, Y up, right-handed; angles in degrees; triangles are counter-clockwise from outside.
"""
