"""The tints that the generator picks from. A colour listed twice is twice as common."""

from modelling.material import linear

_SRGB = {
    "stone": "#ecd8b4 #e2cfb0 #d6cab6 #f0d8a8 #c4bbae #e0c09c #b0a89c #d8bc98 #d9b198",
    "door": "#14161a #14161a #8c1a1c #17365e #1d4a36 #c9a02e #2d7080 #58222e #8fa9b8 #d9d5c9",
    "shop": "#1b4a39 #7d1c20 #1b3358 #17191c #246670 #5c2338 #7e9c8c #b98a2c #3f6d9b #ddd6c2",
    "frame": "#ecebe4 #ecebe4 #e9e4d4",
    "cloth": "#8a2226 #20503c #223c66 #b5832c #2b2d31",
    "car": "#cfd0d1 #a0a4a9 #15171a #4b5057 #8f1418 #173a75 #22452f #5f87a8 #7d8187 #1b2536",
    "leaf": "#ffffff #e6ffd9 #fff2b8 #d1e6cc #ffe49e",
    "flower": "#d0202c #e0508c #8a4cc0 #f0b020 #d0202c",
    "metal": "#6c7278 #7a7468 #8d9296",
}

PALETTES = {name: [linear(colour) for colour in row.split()] for name, row in _SRGB.items()}
