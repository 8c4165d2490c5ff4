"""Makes up handwritten digits, from pen strokes and from distorted fonts."""

import random

import cv2
import numpy as np

# The ways to write each digit. A stroke is a smooth curve through points "xy" in a box of 0 to 9.
STROKES = {
    "1": ["50 55 49", "23 50,50 55 59", "22 50,50 55 59,29 59 89", "15 60,60 65 69"],
    "2": ["12 40 71 64 19,19 49 89", "12 40 72 56 29 08 26 58 89", "11 50 72 46 19,19 58 98"],
    "3": ["11 40 72 34,34 75 78 39 18", "10 40 80,80 34,34 75 78 39 08", "20 61 53 44 76 58 19"],
    "4": ["60 06,06 46 96,60 65 69", "20 13 15 45 85,71 65 69", "40 23 06,06 46 96,54 57 59"],
    "5": ["20 50 80,20 14,14 53 86 59 18", "80 30 23 54 76 58 19", "21 90,21 24 64 77 49 17"],
    "6": ["70 32 16 39 78 75 45 17", "50 23 17 49 87 65 46 49", "61 40 14 28 59 76 45 26"],
    "7": ["10 40 80,80 55 39", "10 40 80,80 55 39,25 55 85", "12 10,10 50 80,80 64 59"],
    "8": ["71 40 12 44 77 49 17 44 71", "40 12 44 72 40,44 17 49 87 44", "60 21 34 67 39 27 54 80"],
    "9": ["71 40 12 34 72,71 75 69", "71 40 12 35 73 71,71 76 59 18", "70 31 13 44 71,71 55 39"],
}


def penned(digit: str) -> np.ndarray:
    ink = np.zeros((96, 96), np.uint8)
    width, narrowness = random.choice([2, 3, 3, 4, 4, 5, 6]), random.uniform(3.2, 6)
    for stroke in random.choice(STROKES[digit]).split(","):
        points = np.float32([[int(x), int(y)] for x, y in stroke.split()])
        points += np.random.normal(0, 0.35, points.shape)
        curve = cv2.resize(points, (2, 8 * len(points)), interpolation=cv2.INTER_CUBIC)
        curve = np.int32((curve * (narrowness, 6.5) + (24, 18)) * 8)
        cv2.polylines(ink, [curve], False, 255, width, cv2.LINE_AA, shift=3)
    return np.float32(ink) / 255


def noise(knots: int, shape: tuple[int, int]) -> np.ndarray:
    coarse = np.float32(np.random.normal(size=(knots, knots)))
    return cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC)


def written(digit: str, hands: list[dict[str, np.ndarray]]) -> np.ndarray:
    """A digit's ink, bent, slanted and unevenly pressed, cropped to fit."""
    if random.random() < 0.55:
        ink = penned(digit)
    else:
        glyph = random.choice(hands)[digit]
        glyph = cv2.resize(glyph, (min(64, 58 * glyph.shape[1] // glyph.shape[0]), 58))
        ink = np.pad(glyph, ((19, 19), (16, 16)))
    y, x = np.indices(ink.shape, np.float32)
    x += noise(4, ink.shape) * 2.5 + (y - 48) * random.gauss(0.07, 0.15)
    y += noise(4, ink.shape) * 2.5 + (x - 48) * random.gauss(0, 0.1)
    ink = cv2.remap(ink, x, y, cv2.INTER_LINEAR)
    left, top, width, height = cv2.boundingRect(np.uint8(ink * 8))
    ink = ink[top : top + height, left : left + width]
    return ink * np.clip(1 + noise(6, ink.shape) * random.uniform(0, 0.25), 0.4, 1)
