"""The landmark: a classical church whose clock tower rises in stages to a spire. It faces +Z."""

from __future__ import annotations

import math

from modelling.material import Finish, linear
from modelling.mesh import Mesh, Vec3, join
from modelling.scene import Light
from modelling.solids import arc, ball, face, lathe, moulding, prism, span, tube

from .doors import door
from .module import NEAR, Module, detailed
from .surfaces import ASHLAR, BRASS, DRESSED, IRON, SHADOW, SLATE, glowing
from .walls import SOOTY, Opening, block, cornice_profile, darkened

DIAL = glowing("dial", "#ffe9c0", 55, "#e8e4d8")
STAINED = glowing("leaded-glass", "#ffb860", 16, "#232a33")
NAVE_HALF, NAVE_LENGTH, EAVES = 9.0, 27.0, 12.0
PODIUM = 1.2


def _round(count: int, mesh: Mesh) -> Mesh:
    return join(mesh.turned(360 * n / count) for n in range(count))


def _column(height: float, radius: float, detail: int) -> Mesh:
    r = radius
    shaft = [(r, 0.7 * r), (0.98 * r, height / 3), (0.83 * r, height - 2 * r)]
    base, capital = [(1.3 * r, 0), (1.3 * r, 0.4 * r)], [(1.3 * r, height - 0.4 * r)]
    mesh = lathe([*base, *shaft, *capital], DRESSED, sides=(12, 6)[detail], crease=62)
    return mesh + span((-1.3 * r, height - 0.4 * r, -1.3 * r), (1.3 * r, height, 1.3 * r), DRESSED)


def _cornice(apothem: float, sides: int, y: float, out: float, detail: int) -> Mesh:
    """Round a regular polygon that has a face towards +Z, and closed on top."""
    radius = apothem / math.cos(math.pi / sides)
    angles = [(n + 0.5) * math.tau / sides for n in range(sides)]
    ring = [(radius * math.sin(a), radius * math.cos(a)) for a in angles]
    mesh = moulding(cornice_profile(out, out * 1.2, detail), [*ring, ring[0]], SOOTY)
    return (mesh + face([(x, out * 1.2, z) for x, z in ring], SOOTY)).moved(y=y).box_mapped()


def _drum(apothem: float, sides: int, low: float, high: float) -> Mesh:
    radius = apothem / math.cos(math.pi / sides)
    mesh = lathe([(radius, low), (radius, high)], ASHLAR, sides, crease=10).box_mapped()
    return darkened(mesh, (low, 1), (high, 0.85))


def _arch(width: float, low: float, high: float, infill: Finish, bars: float) -> Mesh:
    """A round-headed opening in a raised surround, with level bars `bars` metres apart."""

    def outline(radius: float) -> list[tuple[float, float]]:
        return [(radius, low), *arc((0, high - width / 2), radius, 0, 180, 8), (-radius, low)]

    inner = outline(width / 2)
    mesh = prism([*outline(width / 2 + 0.16 * width), *inner[::-1]], 0.2, DRESSED)
    mesh += face([(x, y, 0.02) for x, y in inner], infill)
    mesh += block((-0.72 * width, 0.72 * width), (low - 0.25, low), 0.3, SOOTY)
    heights = [low + bars * n for n in range(1, int((high - low - width / 3) / bars) + 1)]
    slat = DRESSED((0.4, 0.4, 0.4))
    return mesh + join(block((-width / 2, width / 2), (y, y + 0.07), 0.1, slat) for y in heights)


def _clock() -> Mesh:
    rim = arc((0, 0), 1.55, 0, 360, 20)
    mesh = face([(x, y, 0.12) for x, y in rim[:-1]], DIAL)
    mesh += tube([(x * 1.08, y * 1.08, 0.08) for x, y in rim], 0.17, DRESSED, sides=4)

    def hand(low: float, high: float, half: float, degrees: float) -> Mesh:
        corners = [(-half, low), (half, low), (half * 0.7, high), (-half * 0.7, high)]
        return face([(x, y, 0.15) for x, y in corners], IRON).turned(roll=-degrees)

    mesh += join(hand(1.08, 1.42, 0.07, 30 * hour) for hour in range(12))
    return mesh + hand(-0.25, 0.85, 0.1, 250) + hand(-0.3, 1.25, 0.07, 120)


def _urn(detail: int) -> Mesh:
    profile = [(0.35, 0), (0.35, 0.5), (0.14, 0.7), (0.42, 1.25), (0.2, 1.55), (0, 2.1)]
    return lathe(profile, DRESSED, sides=(8, 4)[detail])


def _tower(detail: int) -> Mesh:
    mesh = _drum(4.2, 4, 0, 19) + _cornice(4.2, 4, 18.6, 0.5, detail)
    mesh += _drum(3.7, 4, 19, 24.6) + _round(4, _clock().moved(0, 21.9, 3.7))
    mesh += _round(4, block((2.8, 3.85), (19.2, 24.2), 3.85, DRESSED, 3).paired())
    mesh += _cornice(3.85, 4, 24.2, 0.6, detail) + _drum(2.9, 4, 24.6, 32)
    mesh += _round(4, _arch(1.9, 26.2, 30.4, SHADOW, 0.4).moved(z=2.9))
    mesh += _round(4, _column(5.9, 0.3, detail).moved(2.2, 24.9, 3.3).paired())
    mesh += _drum(3.6, 4, 30.8, 31.5) + _cornice(3.6, 4, 31.5, 0.5, detail)
    mesh += _round(4, _urn(detail).moved(3.3, 32.1, 3.3)) + _drum(2.2, 8, 32, 38)
    mesh += _round(8, _arch(0.95, 33.3, 36.3, SHADOW, 9).moved(z=2.2))
    mesh += _round(8, _column(4.7, 0.2, detail).moved(0, 32.1, 2.7).turned(22.5))
    mesh += _drum(2.7, 8, 36.8, 37.3) + _cornice(2.7, 8, 37.3, 0.4, detail)
    mesh += _drum(1.9, 8, 37.7, 39.6) + _cornice(1.9, 8, 39.6, 0.25, detail)
    spire = lathe([(1.9, 39.9), (0.16, 54)], ASHLAR, 8, crease=10).box_mapped()
    mesh += darkened(spire, (40, 0.95), (54, 0.7))
    mesh += join(_cornice(apothem, 8, y, 0.12, 1) for y, apothem in ((44, 1.29), (48, 0.83)))
    vane = tube([(0, 54, 0), (0, 56.6, 0)], 0.05, BRASS, 4) + ball(0.36, BRASS, 8).moved(y=54.4)
    return mesh + vane + prism([(-0.8, 55.6), (0.9, 55.8), (-0.8, 56.1), (-0.5, 55.8)], 0.04, BRASS)


def _body(detail: int) -> Mesh:
    """The nave, whose front wall is at z = 0, and the portico before it."""
    mesh = span((-NAVE_HALF, 0, -NAVE_LENGTH), (NAVE_HALF, EAVES, 0), ASHLAR)
    mesh = darkened(mesh, (0, 0.75), (EAVES, 1))
    x, back, porch = NAVE_HALF, -NAVE_LENGTH, 4.4
    plan = [(-x, 0.0), (-7.4, 0), (-7.4, porch), (7.4, porch), (7.4, 0), (x, 0), (x, back)]
    ring = [*plan, (-x, back), plan[0]]
    mesh += (
        moulding(cornice_profile(0.6, 0.7, detail), ring, SOOTY).moved(y=EAVES - 0.5).box_mapped()
    )
    mesh += prism([(-x, EAVES), (x, EAVES), (0, 15.6)], NAVE_LENGTH - 0.1, ASHLAR).moved(z=back)
    slope = [(x, EAVES + 0.1, 0), (x, EAVES + 0.1, back), (0, 15.7, back), (0, 15.7, 0)]
    mesh += face(slope, SLATE).paired()
    mesh += span((-7.4, 10.3, 0), (7.4, EAVES + 0.2, porch), DRESSED)
    mesh += prism([(-7.4, 12.2), (7.4, 12.2), (0, 15.2)], porch - 0.2, ASHLAR)
    rake = [(-8, 12.2), (-6.6, 12.2), (0, 14.9), (6.6, 12.2), (8, 12.2), (0, 15.5)]
    mesh += prism(rake, porch + 0.6, SOOTY)
    pillar = _column(10.3 - PODIUM, 0.52, detail)
    mesh += join(pillar.moved(across, PODIUM, 3.7).paired() for across in (1.45, 4.1, 6.7))
    for n in range(6):
        mesh += block((-8, 8), (0, PODIUM * (1 - n / 6)), 4.7 + 0.36 * n, SOOTY)
    side = _arch(2.0, 3.6, 9.6, STAINED, 0.8)
    mesh += join(side.at(x, 0, -3.5 - 5 * n, yaw=90) for n in range(5)).paired()
    mesh += _arch(1.5, 3.6, 8, STAINED, 0.8).moved(5.4).paired() + _arch(2.3, PODIUM, 7, STAINED, 4)
    return mesh + door(Opening(0, 2.3, PODIUM, 5.2), NEAR).moved(z=0.25)


def _floodlights() -> list[tuple[Vec3, Light]]:
    colour = linear("#ffd49a")

    def aimed(at: Vec3, target: Vec3, candela: float, spread: float) -> tuple[Vec3, Light]:
        x, y, z = (t - a for t, a in zip(target, at, strict=True))
        return at, Light(candela, colour, (spread / 2, spread), (x, y, z))

    lights = [aimed((x, 0.4, 12), (x / 2, 9, 4), 16000, 50) for x in (-5.0, 5.0)]
    for x, z in ((-9.0, 5.0), (9.0, 5.0), (-9.0, -13.6), (9.0, -13.6)):
        lights.append(aimed((x, 13, z), (0, 26, -4.3), 50000, 30))
        lights.append(aimed((x, 22, z), (0, 46, -4.3), 110000, 20))
    return lights


def modules() -> list[Module]:
    meshes = detailed(lambda detail: _body(detail) + _tower(detail).moved(z=-4.3), 2)
    return [Module("kirk", ["landmark"], meshes, [0.1], lights=_floodlights(), palette="door")]
