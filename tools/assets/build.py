"""Rebuilds assets/ and the models of examples/guide/. The same programs give the same bytes."""

from pathlib import Path

import guide
import kit.catalogue
import rooms.catalogue

ASSETS = Path(__file__).resolve().parents[2] / "assets"

if __name__ == "__main__":
    rooms.catalogue.build(ASSETS)
    kit.catalogue.build(ASSETS)
    guide.build(ASSETS.parent / "examples" / "guide")
