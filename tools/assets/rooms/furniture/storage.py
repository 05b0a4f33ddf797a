"""Cupboards, shelves and what fills them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from modelling.material import Finish
from modelling.mesh import Mesh, Vec3, join
from modelling.solids import box, moulding, span

from ..finishes import BRASS, darker
from ..textures.graphics import SPINES
from .joinery import at_corners, fielded, fronts, slab, tapered_leg

Stock = Callable[[float, float, Random], Mesh]
"""Fills a shelf of a width and a headroom, centred on the origin."""


def _end_panels(size: Vec3, low: float, finish: Finish) -> Mesh:
    """A piece against a side wall shows the street its end, which would otherwise be blank."""
    width, height, depth = size
    return (
        fielded(depth - 0.1, height - low - 0.14, finish).at(width / 2, low + 0.06, 0, 90).paired()
    )


def cabinet(
    size: Vec3, grid: tuple[int, int], finish: Finish, legs: float = 0.1, top: Finish | None = None
) -> Mesh:
    """A chest, sideboard or bedside table, with columns and rows of fronts."""
    width, height, depth = size
    body = box((width, height - legs - 0.02, depth), finish, 0.006).moved(y=legs)
    body += fronts(width - 0.04, height - legs - 0.07, grid, finish, BRASS).moved(
        0, legs + 0.02, depth / 2
    )
    if legs:
        body += at_corners(tapered_leg(legs + 0.01, finish, 0.032), width - 0.1, depth - 0.1)
    return (
        body
        + _end_panels(size, legs, finish)
        + slab(width + 0.04, depth + 0.04, height, top or finish, 0.035)
    )


def crown(width: float, depth: float, finish: Finish) -> Mesh:
    """The cornice of a tall piece, solid across its top."""
    x, z = width / 2, depth / 2
    cove = [(-0.01, 0), (0.008, 0), (0.02, 0.05), (0.05, 0.08), (0.05, 0.1), (-0.01, 0.1)]
    lid = box((width - 0.01, 0.097, depth - 0.004), finish).moved(y=0.001)
    return moulding(cove, [(-x, -z), (-x, z), (x, z), (x, -z)], finish) + lid


def wardrobe(width: float, finish: Finish, height: float = 2.05) -> Mesh:
    body = box((width, height, 0.56), finish, 0.006)
    body += fronts(width - 0.08, height - 0.5, (2, 1), finish, BRASS).moved(0, 0.44, 0.28)
    body += fronts(width - 0.08, 0.3, (2, 1), finish, BRASS).moved(0, 0.12, 0.28)
    return (
        body
        + _end_panels((width, height, 0.56), 0.1, finish)
        + crown(width, 0.56, finish).moved(y=height - 0.01)
    )


def shelving(
    size: Vec3,
    finish: Finish,
    stock: Sequence[Stock],
    *,
    base: float = 0.1,
    pitch: float = 0.34,
    lining: Finish | None = None,
) -> Mesh:
    """An open case whose shelves take the stocks in turn. A tall `base` becomes a cupboard."""
    width, height, depth = size
    x, z, random = width / 2, depth / 2, Random(round(width * 1000 + height * 77 + base * 13))
    case = span((x - 0.04, 0, -z), (x, height - 0.09, z), finish).paired()
    case += span(
        (0.01 - x, 0.01, 0.002 - z),
        (x - 0.01, height - 0.08, 0.03 - z),
        lining or darker(finish, 0.6),
    )
    case += span((0.02 - x, 0.001, 0.004 - z), (x - 0.02, base, z - 0.004), finish)
    if base > 0.4:
        case += fronts(width - 0.08, base - 0.14, (round(width / 0.5), 1), finish, BRASS).moved(
            0, 0.1, z - 0.004
        )
    count = round((height - 0.1 - base) / pitch)
    step = (height - 0.1 - base) / count
    for level in range(count):
        y = base + level * step
        if level:
            case += span((0.02 - x, y - 0.032, 0.02 - z), (x - 0.02, y, z - 0.01), finish)
        case += stock[level % len(stock)](width - 0.1, step - 0.04, random).moved(
            0, y - 0.002, 0.02
        )
    return (
        case + _end_panels(size, 0.05, finish) + crown(width, depth, finish).moved(y=height - 0.1)
    )


def shelf(width: float, finish: Finish, stock: Stock, seed: int = 0, depth: float = 0.24) -> Mesh:
    """One board on brackets, with its top at y = 0."""
    bracket = span(
        (width / 2 - 0.16, -0.16, -depth / 2), (width / 2 - 0.12, -0.03, depth / 4), finish
    )
    things = stock(width - 0.06, 0.32, Random(seed)).moved(y=-0.002)
    return slab(width, depth, 0, finish) + bracket.paired() + things


def _run(size: Vec3, texture: Finish, first: int, count: int) -> Mesh:
    """Several books or cartons as one block."""
    block = box(size, texture).fitted()
    return block.each(
        lambda p: replace(p, uvs=(p.uvs * (count, 0.98) + (first, 0.01)) / (SPINES, 1))
    )


def books(texture: Finish, ornaments: Sequence[Mesh] = ()) -> Stock:
    """Runs of books of uneven height, with a gap, a pile or an ornament here and there."""

    def stock(width: float, headroom: float, random: Random) -> Mesh:
        row, x = Mesh(), -width / 2
        while (room := width / 2 - x) > 0.08:
            if ornaments and room > 0.26 and random.random() < 0.16:
                row += random.choice(ornaments).moved(x + 0.13)
                x += 0.26
                continue
            if room > 0.3 and random.random() < 0.13:
                pile = book_pile(texture, random.randint(2, 4))
                row += pile.at(x + 0.15, 0, 0, random.uniform(-7, 7))
                x += 0.3
                continue
            if room > 0.2 and x > -width / 2 and random.random() < 0.17:
                leaning = _run(
                    (0.035, min(headroom, 0.32) * 0.75, 0.18), texture, random.randrange(SPINES), 1
                )
                row += leaning.turned(roll=random.uniform(10, 18)).moved(x + 0.08, 0.005)
                x += random.uniform(0.12, 0.2)
                continue
            count = min(random.randint(3, 7), int(room / 0.038))
            size = (
                count * 0.038,
                min(headroom, 0.32) * random.uniform(0.68, 0.94),
                random.uniform(0.17, 0.21),
            )
            row += _run(size, texture, random.randrange(SPINES - count), count).moved(
                x + size[0] / 2, 0, random.uniform(-0.015, 0.015)
            )
            x += size[0] + 0.002
        return row

    return stock


def cartons(texture: Finish) -> Stock:
    def stock(width: float, headroom: float, random: Random) -> Mesh:
        count = max(int(width / 0.3), 1)
        sizes = [
            (width / count - 0.02, headroom * random.uniform(0.6, 0.85), 0.2) for _ in range(count)
        ]
        return join(
            _run(size, texture, 8 * random.randrange(4), 8).moved(
                width * ((index + 0.5) / count - 0.5)
            )
            for index, size in enumerate(sizes)
        )

    return stock


def row_of(things: Sequence[Mesh], pitch: float, alike: int = 1) -> Stock:
    """Evenly spaced things, `alike` of a kind together."""

    def stock(width: float, _headroom: float, random: Random) -> Mesh:
        count, first = max(int(width / pitch), 1), random.randrange(len(things))
        return join(
            things[(first + index // alike) % len(things)].moved(
                width * ((index + 0.5) / count - 0.5)
            )
            for index in range(count)
        )

    return stock


def book_pile(texture: Finish, count: int = 4) -> Mesh:
    return (
        _run((count * 0.035, 0.26, 0.19), texture, 3 * count, count)
        .turned(roll=90)
        .moved(0.13, count * 0.0175)
    )
