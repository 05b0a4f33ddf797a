"""Rebuilds the models and textures under assets/. The same programs give the same bytes."""

from pathlib import Path

import kit.catalogue
import rooms.catalogue

ASSETS = Path(__file__).resolve().parents[2] / "assets"

if __name__ == "__main__":
    rooms.catalogue.build(ASSETS)
    kit.catalogue.build(ASSETS)
