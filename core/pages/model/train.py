#!/usr/bin/python3
"""Makes digits.onnx, the network that reads one cell, from rendered fonts and labelled photos.

usage: train.py KOPI PHOTOS OUTPUT       after `scripts/setup train`

PHOTOS is a folder with labels.tsv; docs/books.md describes it. Some of its puzzles are kept out,
with all their disguises, and `scripts/bench pages` validates on those.
"""

import hashlib
import random
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import torch
from PIL import Image, ImageDraw, ImageFont
from torch import nn

# These and normalised() must agree with engine/cell_classifier.cpp.
SIDE = 32
BLANK, OTHER, TURNED, CLASSES = 0, 10, 11, 12

CANVAS = 64
DRAWN_CELLS = 300_000
EPOCHS = 6
BATCH = 128
FONT_FOLDERS = """fonts/opentype/cantarell fonts/opentype/comic-neue fonts/opentype/ebgaramond
    fonts/opentype/jura fonts/opentype/league-spartan fonts/opentype/linux-libertine
    fonts/opentype/urw-base35 fonts/truetype/andika fonts/truetype/crosextra fonts/truetype/dejavu
    fonts/truetype/inconsolata fonts/truetype/lato fonts/truetype/liberation2
    fonts/truetype/open-sans fonts/truetype/quicksand fonts/truetype/roboto/unhinted
    fonts/truetype/vollkorn texmf/fonts/opentype/public/lm""".split()
NOT_TEXT = ("D050000L", "Symbols", "Math", "Initials", "_I.", "_K.", "Hairline")
LETTERS = "ACDEFGHKMNPRUVWXYaehkmnw0+"  # Those that no font draws like a digit from 1 to 9.

Font = dict[str, np.ndarray]
uniform = random.uniform


def chance(share: float) -> bool:
    return random.random() < share


def load_font(path: Path) -> Font:
    """Each character's ink, from 0 to 1, cropped to fit."""
    face = ImageFont.truetype(str(path), 56)
    font = {}
    for character in "123456789" + LETTERS:
        picture = Image.new("L", (128, 128))
        ImageDraw.Draw(picture).text((24, 16), character, fill=255, font=face)
        font[character] = np.float32(picture.crop(picture.getbbox())) / 255
    return font


def load_fonts() -> tuple[list[Font], list[float]]:
    """The fonts, and weights that keep large families and italics from crowding out the rest."""
    fonts, weights = [], []
    for folder in FONT_FOLDERS:
        paths = sorted(Path("/usr/share", folder).glob("*.[ot]tf"))
        if not paths:
            sys.exit(f"There are no fonts in /usr/share/{folder}: run scripts/setup train")
        for path in paths:
            if not any(word in path.name for word in NOT_TEXT):
                slanted = any(word in path.name.lower() for word in ("ital", "obli", "slant"))
                fonts.append(load_font(path))
                weights.append((0.3 if slanted else 1) / len(paths) ** 0.5)
    return fonts, weights


def stamp(ink: np.ndarray, glyph: np.ndarray, height: float, x: float, y: float) -> None:
    """Draws a glyph about a point. Lengths are shares of the cell."""
    scale = height * CANVAS / glyph.shape[0]
    stretch = uniform(0.8, 1.2) if chance(0.7) else uniform(0.5, min(1.7, 1.1 / height))
    size = (max(2, round(glyph.shape[1] * scale * stretch)), round(height * CANVAS))
    small = cv2.resize(glyph, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)
    shift = np.float32([[1, 0, x * CANVAS - size[0] / 2], [0, 1, y * CANVAS - size[1] / 2]])
    np.maximum(ink, cv2.warpAffine(small, shift, (CANVAS, CANVAS)), out=ink)


def draw_other(ink: np.ndarray, font: Font) -> None:
    """What a plain puzzle does not have: pencil marks, a cage's sum, a letter, a number over 9."""
    digits = random.sample("123456789", 9)
    kind = random.random()
    if kind < 0.35:
        height, spread = uniform(0.15, 0.26), uniform(0.24, 0.31)
        for digit in digits[: random.randint(2, 6)]:
            row, column = divmod(int(digit) - 1, 3)
            stamp(ink, font[digit], height, 0.5 + spread * (column - 1), 0.5 + spread * (row - 1))
    elif kind < 0.7:
        height, count = uniform(0.14, 0.25), random.randint(1, 4)
        x = uniform(0.15, 0.27)
        y = uniform(0.17, 0.28) if count == 1 or chance(0.6) else uniform(0.3, 0.82)
        if count == 1 and chance(0.4):
            x, y = random.choice([(1 - x, y), (x, 1 - y), (1 - x, 1 - y)])
        for index in range(count):
            stamp(ink, font[digits[index]], height, x + index * height * 0.8, y)
        if chance(0.2):
            stamp(ink, font[digits[8]], uniform(0.4, 0.55), 0.55, 0.62)
    elif kind < 0.85:
        stamp(ink, font[random.choice(LETTERS)], uniform(0.35, 0.7), 0.5, 0.5)
    else:
        height = uniform(0.3, 0.55)
        stamp(ink, font[random.choice("1112" + digits[0])], height, 0.5 - height * 0.38, 0.5)
        stamp(ink, font[random.choice("0" + digits[1])], height, 0.5 + height * 0.38, 0.5)


def draw_surroundings(font: Font) -> np.ndarray:
    """The lines about a cell, its shading, and print that shows through from behind."""
    ink = np.zeros((CANVAS, CANVAS), np.float32)
    if chance(0.15):
        stamp(ink, font[random.choice(list(font))], uniform(0.2, 0.9), uniform(0, 1), uniform(0, 1))
        ink = cv2.blur(ink[:, ::-1], (5, 5)) * uniform(0.03, 0.14)
    if chance(0.1):
        coarse = np.float32(np.random.normal(size=(7, 7)))
        stain = cv2.resize(coarse, ink.shape, interpolation=cv2.INTER_CUBIC)
        ink += np.clip(stain - uniform(0.5, 1.5), 0, 1) * uniform(0.05, 0.35)
    if chance(0.04):
        shade = uniform(0.1, 0.8)
        radius, middle = random.randint(26, 31), (CANVAS // 2, CANVAS // 2)
        cv2.circle(ink, middle, radius, *random.choice([(shade, 1), (shade / 3, -1)]))
    thin, faint = random.choice([1, 1, 2, 2, 3, 4]), uniform(0.1, 1.1)
    rounded = random.randint(6, 12) * chance(0.05)
    for _ in range(4):
        ink = np.ascontiguousarray(np.rot90(ink))
        edge = max(0, round(random.gauss(0, 2 if chance(0.8) else 4)))
        cv2.fillConvexPoly(ink, np.int32([[0, 0], [rounded, 0], [0, rounded]]), faint)
        if chance(0.1):
            ink[: edge + 1] = uniform(-0.4, 0.5)
        if chance(0.33):
            ink[max(0, edge - 3) : edge + random.randint(1, 5)] = uniform(0.6, 1.4)
        elif chance(0.85):
            ink[max(0, edge - thin // 2) : edge + (thin + 1) // 2] = faint
    return ink


def photograph(layers: np.ndarray) -> np.ndarray:
    """Two layers of ink as a renderer, a scanner or a poor camera would give them.

    Only the first gets noise and shadows. The second tells how much is left of the cell's marks.
    """
    rough = chance(0.6)
    warp = cv2.getRotationMatrix2D((CANVAS / 2, CANVAS / 2), random.gauss(0, 3 * rough), 1)
    layers = cv2.warpAffine(layers, warp, (CANVAS, CANVAS), borderMode=cv2.BORDER_REPLICATE)
    if rough:
        blur = uniform(0.4, 1.5) if chance(0.6) else uniform(1.5, 3)
        layers = cv2.GaussianBlur(layers, (0, 0), blur * uniform(0.7, 1.2), sigmaY=blur)
    side = random.randint(16, 40)
    layers = cv2.resize(layers, (side, side), interpolation=cv2.INTER_AREA)
    if rough:
        ink, slope = layers[..., 0], np.linspace(0, 1, side, dtype=np.float32)
        ink += slope * random.gauss(0, 0.08) + slope[:, None] * random.gauss(0, 0.08)
        if chance(0.15):
            border = slope * uniform(-1, 1) + slope[:, None] * uniform(-1, 1) - uniform(-0.5, 0.5)
            ink += np.tanh(border * 8) * uniform(0.05, 0.2)
        ink += np.random.normal(0, uniform(0, 0.05), ink.shape).astype(np.float32)
    return cv2.resize(layers, (SIDE, SIDE))


def normalised(cell: np.ndarray, grid_deviation: float) -> np.ndarray:
    """The grid's contrast is part of the scale, so that a stain is not raised to a digit."""
    return np.float16((cell - cell.mean()) * 2 / (cell.std() + grid_deviation))


def turned(cell: np.ndarray, digit: int) -> np.ndarray:
    """Upside down, 1, 6, 8 and 9 still look like digits."""
    return np.rot90(cell, random.choice([1, 3] if digit in (1, 6, 8, 9) else [1, 2, 2, 3]))


def draw_marks(font: Font, label: int) -> np.ndarray:
    ink = np.zeros((CANVAS, CANVAS), np.float32)
    digit = random.randint(1, 9) if label == TURNED else label
    if label == OTHER:
        draw_other(ink, font)
    elif label != BLANK:
        height = random.triangular(0.22, 0.95, 0.5)
        play = 0.02 + (0.9 - height) * (0.11 if chance(0.85) else 0.22)
        x = np.clip(random.gauss(0.5, play * 0.8), height * 0.3, 1 - height * 0.3)
        y = np.clip(random.gauss(0.5, play), height * 0.45, 1 - height * 0.45)
        stamp(ink, font[str(digit)], height, x, y)
        if height > 0.45 and chance(0.1):
            ink = cv2.dilate(ink, np.ones((2, 2), np.uint8))
    elif chance(0.15):
        spot = (random.randint(8, 56), random.randint(8, 56))
        cv2.circle(ink, spot, random.randint(1, 2), uniform(0.3, 1), -1)
    return turned(ink, digit) if label == TURNED else ink


def drawn_cell(font: Font) -> tuple[np.ndarray, int]:
    label = random.choices(range(CLASSES), [3] + [1] * 9 + [1.5, 1.5])[0]
    while True:
        marks = draw_marks(font, label) * uniform(0.45, 1)
        surroundings = draw_surroundings(font)
        ink = np.where(marks > 0.02, np.maximum(marks, surroundings), surroundings)
        cell, marks = cv2.split(photograph(np.dstack([ink, marks])))
        deviation = max(cell.std() * uniform(0.7, 1.3), uniform(0.08, 0.3))
        # Marks that cannot be seen would teach that no blank cell is sure.
        if label == BLANK or marks.max() > 0.65 * (cell.std() + deviation):
            return normalised(cell if chance(0.25) else -cell, deviation), label


def is_kept_out(kopi: str, grid: str) -> bool:
    form = subprocess.run([kopi, "canon"], input=grid.encode(), capture_output=True, check=True)
    return hashlib.sha256(form.stdout.strip()).digest()[0] < 144


def photo_cells(kopi: str, folder: Path) -> list[tuple[np.ndarray, int]]:
    """Each photo's cells, cut out several times with the corners a little astray."""
    samples = []
    square = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]]) * 9 * CANVAS
    for line in (folder / "labels.tsv").read_text().splitlines():
        name, grid, corners = line.split("\t")
        photo = Image.open(folder / name)
        # The corners of a photo that is stored on its side do not say which way is up.
        if not corners or photo.getexif().get(274, 1) != 1 or is_kept_out(kopi, grid):
            continue
        quad = np.float32(corners.split(",")).reshape(4, 2)
        grey = np.float32(photo.convert("L"))
        for _ in range(10):
            astray = square + np.float32(np.random.normal(0, 3, (4, 2)))
            warp = cv2.getPerspectiveTransform(quad, astray)
            size = (9 * CANVAS, 9 * CANVAS)
            flat = cv2.warpPerspective(grey, warp, size, borderMode=cv2.BORDER_REPLICATE)
            flat = cv2.resize(flat, (9 * SIDE,) * 2, interpolation=cv2.INTER_AREA)
            cells = flat.reshape(9, SIDE, 9, SIDE).swapaxes(1, 2).reshape(81, SIDE, SIDE)
            deviation = np.quantile(cells.std(axis=(1, 2)), 0.75) * uniform(0.7, 1.1)
            for cell, mark in zip(cells, grid):
                digit = 0 if mark == "." else int(mark)
                if digit and chance(0.15):
                    samples.append((normalised(turned(cell, digit), deviation), TURNED))
                elif digit:
                    samples.append((normalised(cell, deviation), digit))
                elif chance(0.6):
                    blank = np.rot90(cell, random.randrange(4))
                    samples.append((normalised(blank, deviation), BLANK))
    return samples


def network() -> nn.Module:
    def layer(inputs: int, outputs: int, size: int, stride: int) -> list[nn.Module]:
        convolution = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
        return [convolution, nn.BatchNorm2d(outputs), nn.ReLU()]

    return nn.Sequential(
        *layer(1, 16, 5, 2), *layer(16, 32, 3, 2), *layer(32, 32, 3, 1), *layer(32, 64, 3, 2),
        nn.Flatten(), nn.Linear(1024, 96), nn.ReLU(), nn.Linear(96, CLASSES),
    )


def train(samples: list[tuple[np.ndarray, int]]) -> nn.Module:
    cells = torch.from_numpy(np.stack([cell for cell, _ in samples]))[:, None]
    labels = torch.tensor([label for _, label in samples])
    model = network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    batches = len(samples) // BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=EPOCHS * batches)
    for epoch in range(EPOCHS):
        total = 0.0
        for batch in torch.randperm(len(samples))[: batches * BATCH].view(batches, BATCH):
            loss = nn.functional.cross_entropy(model(cells[batch].float()), labels[batch])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch + 1}: loss {total / batches:.4f}", flush=True)
    return model.to(memory_format=torch.contiguous_format).eval()


def main(kopi: str, photos: str, output: str) -> None:
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(1)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    samples = photo_cells(kopi, Path(photos))
    print(f"{len(samples)} cells from photos", flush=True)
    samples += [drawn_cell(font) for font in random.choices(*load_fonts(), k=DRAWN_CELLS)]
    model = nn.Sequential(train(samples), nn.Softmax(1))
    example = torch.zeros(1, 1, SIDE, SIDE)
    axes = {"cells": {0: "count"}}
    torch.onnx.export(model, example, output, input_names=["cells"], dynamic_axes=axes)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
