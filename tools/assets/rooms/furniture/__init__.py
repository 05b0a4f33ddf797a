"""Furniture at true scale.

A piece stands on the origin and faces +Z; one that hangs has its top there.
"""
