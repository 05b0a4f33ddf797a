"""Fascia boards and hanging signs, for businesses that do not exist."""

from __future__ import annotations

from modelling.material import Material, Texture
from modelling.mesh import Mesh
from modelling.solids import arc, panel, tube
from PIL import Image, ImageDraw

from .lettering import write
from .module import Module
from .surfaces import IRON

GOLD, CREAM, INK = "#e0b95e", "#ece4cc", "#17181b"

BOARDS = [
    ("shop", "MURDO & FINCH", INK, GOLD, True),
    ("shop", "THE PAPER HERON", CREAM, "#22304a", True),
    ("shop", "ISLA TWEEDIE", "#1c2c44", CREAM, False),
    ("shop", "HALLOW & WICK", "#1b3529", GOLD, True),
    ("shop", "NORTH PARCEL", CREAM, "#7c2220", False),
    ("shop", "GILMERTON & SONS", "#47161a", CREAM, True),
    ("shop", "ODD SPINDLE", INK, CREAM, False),
    ("shop", "BRAMBLE STORES", "#27484c", CREAM, True),
    ("cafe", "CAFE MARELLO", CREAM, "#7c2220", True),
    ("cafe", "SALT & SORREL", INK, CREAM, False),
    ("cafe", "THE COPPER LADLE", "#1b3529", "#e2a468", True),
    ("cafe", "BISTRO LUMEN", "#1c2c44", GOLD, False),
    ("cafe", "OAT & EMBER", "#47161a", CREAM, False),
    ("pub", "THE GILDED HERRING", "#1c2c44", GOLD, True),
    ("pub", "THE MOTH & CANDLE", INK, CREAM, True),
    ("pub", "THE LAMPLIGHTER", INK, GOLD, True),
    ("pub", "THE WICK & WHISTLE", "#47161a", GOLD, True),
    ("pub", "THE DROWSY PUFFIN", "#1b3529", GOLD, True),
]
"""Trade, name, ground, letters, and whether they are roman."""

ROW, ACROSS, OVERSAMPLING = 96, 768, 3
ROWS = len(BOARDS) + 1
EMBLEMS = [("L", INK), ("W", "#47161a"), ("&", "#1b3529"), ("M", "#1c2c44")]
"""The hanging signs, which share the atlas's last row."""


def _atlas() -> Image.Image:
    row, across = ROW * OVERSAMPLING, ACROSS * OVERSAMPLING
    image = Image.new("RGB", (across, row * ROWS), INK)
    pen = ImageDraw.Draw(image)
    for n, (_, name, ground, letters, roman) in enumerate(BOARDS):
        top = n * row
        pen.rectangle((0, top, across, top + row), fill=ground)
        pen.rectangle((24, top + 24, across - 24, top + row - 24), outline=letters, width=5)
        box = (0.06 * across, top + 0.27 * row, 0.94 * across, top + 0.73 * row)
        write(image, name, box, letters, roman=roman)
    top = len(BOARDS) * row
    for n, (letter, ground) in enumerate(EMBLEMS):
        left = n * row
        pen.rectangle((left, top, left + row, top + row), fill=ground)
        pen.ellipse((left + 26, top + 26, left + row - 26, top + row - 26), outline=GOLD, width=9)
        box = (left + 0.25 * row, top + 0.31 * row, left + 0.75 * row, top + 0.69 * row)
        write(image, letter, box, GOLD, roman=True)
    return image.reduce(OVERSAMPLING)


_PICTURE = Texture("textures/signs.jpg", _atlas, quality=70)
SIGN = Material(
    "sign", roughness=0.5, texture=_PICTURE, emissive=(9, 8, 6.5), emissive_texture=_PICTURE
)


def _hanging(index: int) -> Mesh:
    uv = (index * ROW / ACROSS, 0, (index + 1) * ROW / ACROSS, 1 / ROWS)
    side = panel(0.72, 0.72, SIGN, uv).moved(z=0.015)
    board = (side + side.turned(180)).at(0, 0, 0.62, yaw=90)
    brace = [(0, y, z) for z, y in arc((0.5, 1.3), 0.5, 180, 270, 4)]
    bracket = tube([(0, 0.8, 0), (0, 0.8, 1.05)], 0.02, IRON, 4) + tube(brace, 0.012, IRON, 3)
    links = tube([(0, 0.7, 0.35), (0, 0.8, 0.35)], 0.01, IRON, 3)
    return board + bracket + links + links.moved(z=0.54)


def modules() -> list[Module]:
    found = []
    for n, (trade, *_) in enumerate(BOARDS):
        uv = (0, 1 - (n + 0.98) / ROWS, 1, 1 - (n + 0.02) / ROWS)
        board = panel(4.8, 0.62, SIGN, uv).moved(z=0.015)
        found.append(Module(f"sign-{n}", [f"sign-{trade}"], [board]))
    hanging = range(len(EMBLEMS))
    return found + [
        Module(f"hanging-{n}", ["hanging-sign"], [_hanging(n)], thickness=0.2) for n in hanging
    ]
