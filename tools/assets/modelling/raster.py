"""Tiling noise, and pictures from arrays. Rows run downwards and values span 0 to 1."""

from __future__ import annotations

import numpy as np
from PIL import Image

from .mesh import Floats, floats, unit


def noise(size: int, grain: float | tuple[float, float], seed: int) -> Floats:
    """Noise that tiles, of mean 0 and deviation 1, blurred by `grain` texels (across, down)."""
    across, down = grain if isinstance(grain, tuple) else (grain, grain)
    white = np.random.default_rng(seed).standard_normal((size, size))
    fx, fy = np.fft.rfftfreq(size)[None, :], np.fft.fftfreq(size)[:, None]
    gaussian = np.exp(-2 * np.pi**2 * ((fx * across) ** 2 + (fy * down) ** 2))
    blurred = np.fft.irfft2(np.fft.rfft2(white) * gaussian, s=(size, size))
    return floats((blurred - blurred.mean()) / blurred.std())


def fractal(size: int, grain: float, seed: int, octaves: int = 4) -> Floats:
    """Octaves of `noise`, each half as coarse as the last, with deviation 1."""
    layers = [noise(size, grain / 2**n, seed * 31 + n) * 0.6**n for n in range(octaves)]
    total = np.sum(layers, axis=0)
    return floats(total / total.std())


def picture(values: Floats) -> Image.Image:
    """Grey, RGB or RGBA values, stored as they are with no change of encoding."""
    return Image.fromarray(np.round(np.clip(values, 0, 1) * 255).astype(np.uint8))


def normal_map(height: Floats) -> Image.Image:
    """glTF's normal texture (green is up) for a tiling height field measured in texels."""
    rightwards = (np.roll(height, -1, axis=1) - np.roll(height, 1, axis=1)) / 2
    upwards = (np.roll(height, 1, axis=0) - np.roll(height, -1, axis=0)) / 2
    normals = unit(np.stack([-rightwards, -upwards, np.ones_like(height)], axis=-1))
    return picture(normals * 0.5 + 0.5)
