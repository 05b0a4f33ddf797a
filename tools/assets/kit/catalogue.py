"""Every module, and the file that it goes into."""

from pathlib import Path

from . import (
    backs,
    cars,
    dressing,
    furniture,
    georgian,
    greenery,
    grounds,
    kirk,
    office,
    roofs,
    shops,
    signs,
    streets,
    tenement,
)
from .manifest import write_kit


def build(assets: Path) -> None:
    # Modules that share a texture share a file, so that the texture is loaded once.
    groups = {
        "buildings": [
            *georgian.modules(),
            *tenement.modules(),
            *shops.modules(),
            *signs.modules(),
            *roofs.modules(),
            *backs.modules(),
            *office.modules(),
            *kirk.modules(),
        ],
        "dressing": [
            *dressing.modules(),
            *furniture.modules(),
            *greenery.modules(),
            *cars.modules(),
        ],
        "streets": [*streets.modules(), *grounds.modules()],
    }
    write_kit(assets / "kit", groups, [georgian.STYLE, tenement.STYLE])
