"""The grid that all modules share, in metres.

A facade module has the middle of its foot at the origin and its wall in the plane z = 0, facing +Z.
"""

UNIT = 1.15
"""Stone modules are a whole number of these wide."""
COURSE = 0.34
STOREY = 10 * COURSE
GROUND_STOREY = 13 * COURSE
DEPTH = 10 * UNIT
"""Of a house, from front wall to back."""
RECESS = 0.18
"""From a wall's face to its glass."""
LAP = 0.002
"""By which a wall overlaps its neighbours, so that no crack opens between instances."""

PLOT = (64 * UNIT, 36 * UNIT)
"""A block between its building lines, along X and Z."""
APRON = 2 * UNIT
"""The strip before a facade that belongs to the building: paving, or a sunken area."""
KERB = 5.0
"""From the building line."""
HALF_STREET = 11.0
"""From the building line to the middle of the road."""
PITCH = (PLOT[0] + 2 * HALF_STREET, PLOT[1] + 2 * HALF_STREET)
ROAD_LEVEL = -0.12
"""Pavements are at 0."""
