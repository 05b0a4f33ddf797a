"""Shops, and their shallow window displays."""

from __future__ import annotations

from .. import finishes as f
from ..furniture import (
    architecture,
    lamps,
    ornaments,
    storage,
    tables,
    trade,
)
from ..furniture.ornaments import picture
from ..room import Room, topped


def shop() -> Room:
    """A grocer's, shelved to the cornice in bottle green."""
    room = Room("shop", "shop", ["commercial"], 5.4, 3.4, 4.6)
    green = f.SATIN("#2f7050")
    room.line(f.CHEQUER, f.PLASTER("#e0b860"), f.TIN("#d0c8b0"))
    architecture.dado(room, 1.5, f.METRO("#f0e8d4"), green)
    architecture.skirting(room, green)
    architecture.cornice(room, "#e6dfcc")
    jars, bottles = storage.row_of(trade.JARS, 0.19, 3), storage.row_of(trade.BOTTLES, 0.17, 3)
    packets, loaves = storage.cartons(f.PACKETS), storage.row_of([trade.LOAF], 0.3)
    cream = f.MATT("#e0d0a8")
    for x, stock in (
        (-1.72, [packets, jars]),
        (0, [loaves, bottles, packets]),
        (1.72, [jars, packets]),
    ):
        room.back(
            storage.shelving((1.7, 2.9, 0.32), green, stock, base=0.9, pitch=0.38, lining=cream), x
        )
    room.right(
        storage.shelving(
            (2.3, 2.5, 0.32), green, [packets, bottles, packets], base=0.5, pitch=0.38, lining=cream
        ),
        2.3,
    )
    counter = tables.counter(2.6, green, f.MARBLE)
    room.put(
        topped(
            counter,
            (trade.till(), 0.9),
            (trade.cheeses(), -0.9),
            (trade.cake("#f0e0c0", "#a04030"), -0.2),
        ),
        0.2,
        3.1,
    )
    room.left(
        trade.produce_stand(
            ["#d83424", "#f09020", "#88b030", "#e8cc38", "#6a2c64", "#c83c2c"], green
        ),
        1.9,
    )
    room.left(picture(f.CHALKBOARD, 0.9, 1.1, f.OAK, 0.05), 1.4, 2.25)
    room.left(picture(f.SUNFLOWERS, 0.85, 1.1, f.OAK, 0.05), 2.8, 2.25)
    room.put(
        topped(trade.barrel(), (ornaments.bouquet(f.STEEL, ["#f0c020", "#e87820"], 1.3), 0)),
        1.55,
        0.95,
    )
    for x, drop in ((-0.75, 0.85), (-0.45, 1.0), (0.5, 0.95), (0.8, 0.8)):
        room.hang(trade.ham(drop), x, 3.3)
    for x in (-1.3, 1.3):
        room.hang(lamps.bowl_pendant(1.1, 1500), x, 2.0)
    room.hang(lamps.dome_pendant(1.0, f.COPPER, 700), 0, 3.1)
    return room
