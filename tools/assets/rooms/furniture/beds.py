"""Beds, with their heads towards -Z."""

from __future__ import annotations

from modelling.material import Finish
from modelling.mesh import Mesh, floats, join
from modelling.solids import arc, ball, bezier, box, cylinder, lathe, prism, span

from ..finishes import BRASS, LINEN, darker
from .joinery import at_corners, curtain, cushion, draped, pillow, spread, turned_leg
from .storage import crown

LENGTH = 2.0
_SWEEP = floats([(1, -0.33, 0), (0, 1, 0), (0, 0, 1)])


def bedding(width: float, cover: Finish, accent: Finish) -> Mesh:
    count = 2 if width > 1.1 else 1
    made = box((width - 0.04, 0.42, LENGTH - 0.06), LINEN, 0.06).moved(y=0.14)
    made += draped(width + 0.04, 1.5, 0.62, 0.2, cover).moved(z=0.23)
    made += cushion((width + 0.1, 0.27, 0.3), LINEN).at(0, 0.385, -0.42, 1.5)
    made += cushion((width + 0.2, 0.39, 0.5), accent, 1).at(0, 0.285, 0.55, -3)
    head = pillow(0.66, 0.48, LINEN, 0.2).turned(pitch=-28).moved(0, 0.55, -0.68)
    head += pillow(0.42, 0.36, accent).turned(pitch=-28).moved(0, 0.6, -0.52)
    return made + join(head.moved(x) for x in spread(width - 0.06, count))


def bed(width: float, head: Finish, cover: Finish, accent: Finish) -> Mesh:
    """With a shaped headboard."""
    x = width / 2 + 0.06
    crest = bezier([(x, 1.15), (x * 0.5, 1.12), (x * 0.6, 1.45), (0, 1.45)], 6)
    right = [(x, 0.0), *((px, py) for px, py in crest)]
    board = prism([*right, *((-px, py) for px, py in right[-2::-1])], 0.09, head).moved(z=-1.05)
    feet = at_corners(cylinder(0.04, 0.16, darker(head, 0.3), 6), width - 0.2, LENGTH - 0.25)
    return board + feet + bedding(width, cover, accent)


def brass_bed(width: float, cover: Finish, accent: Finish) -> Mesh:
    def end(height: float) -> Mesh:
        post = cylinder(0.026, height, BRASS, 6) + ball(0.05, BRASS, 8).moved(y=height + 0.03)
        rail = span((-width / 2, -0.017, -0.017), (width / 2, 0.017, 0.017), BRASS)
        bars = join(
            cylinder(0.016, height - 0.5, LINEN, 5).moved(x, 0.42) for x in spread(width - 0.15, 5)
        )
        return (
            post.moved(width / 2).paired() + rail.moved(y=0.42) + rail.moved(y=height - 0.08) + bars
        )

    return end(1.25).moved(z=-1.01) + end(0.85).moved(z=1.04) + bedding(width, cover, accent)


def four_poster(wood: Finish, hangings: Finish, cover: Finish, accent: Finish) -> Mesh:
    post = turned_leg(0.7, 0.06, wood) + turned_leg(1.62, 0.055, wood).turned(roll=180).moved(
        y=2.31
    )
    tester = box((1.84, 0.2, 2.2), hangings).moved(y=2.2) + crown(1.86, 2.22, wood).moved(y=2.38)
    drape = curtain(0.6, 2.2, hangings, 0.35).scaled(-1, 1, 1).moved(0.9, 0.01, -0.88)
    backcloth = span((-0.82, 0.3, -1.06), (0.82, 2.22, -1.02), darker(hangings, 0.6))
    return (
        at_corners(post, 1.7, 2.08)
        + tester
        + drape.paired()
        + backcloth
        + bedding(1.55, cover, accent)
    )


def coronet(cloth: Finish, height: float = 2.55) -> Mesh:
    """Drapes that fall from a half crown to either side of a bed's head."""
    drape = curtain(0.42, height - 0.5, cloth, 0.6).scaled(-1, 1, 1).moved(0.42, 0, 0.08)
    swept = drape.transformed(_SWEEP).moved(0.68, 0.5)
    pelmet = (
        prism(arc((0, 0), 0.47, 0, 180, 10), 0.2, cloth).turned(pitch=90).moved(y=height + 0.08)
    )
    rim = (
        prism(arc((0, 0), 0.5, 0, 180, 10), 0.05, BRASS)
        .turned(pitch=90)
        .moved(0, height + 0.12, 0.001)
    )
    return swept.paired() + pelmet + rim


def bunk_bed(wood: Finish, lower: Finish, upper: Finish) -> Mesh:
    def berth(cover: Finish) -> Mesh:
        quilt = cushion((0.88, 0.2, 1.4), cover).moved(0, 0.1, 0.22)
        sheet = box((0.84, 0.15, 1.86), LINEN, 0.04).moved(y=0.09)
        head = pillow(0.58, 0.4, LINEN).turned(pitch=-55).moved(0, 0.26, -0.55)
        ends = span((-0.45, 0.12, 0.93), (0.45, 0.55, 0.97), wood)
        return (
            box((0.94, 0.14, 1.94), wood, 0.01)
            + quilt
            + sheet
            + head
            + ends
            + ends.scaled(1, 1, -1)
        )

    post = box((0.07, 1.82, 0.07), wood, 0.012) + lathe(
        [(0.02, 1.81), (0.045, 1.86), (0.01, 1.9)], wood, 6
    )
    rungs = join(box((0.035, 0.05, 0.4), wood).moved(-0.475, y, 0.73) for y in (0.62, 0.92))
    ladder = rungs + box((0.05, 1.7, 0.05), wood).moved(-0.478, 0, 0.52)
    return (
        at_corners(post, 0.92, 1.92)
        + berth(lower).moved(y=0.22)
        + berth(upper).moved(y=1.2)
        + ladder
    )
