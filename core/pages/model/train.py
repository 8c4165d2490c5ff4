#!/usr/bin/python3
"""Trains digits.onnx, the network that reads one cell, on drawn cells and labelled photos.

usage: train.py KOPI SHARED MODEL       after `scripts/setup train`

SHARED holds the folders photos and started-photos; docs/books.md describes them. Some of their
puzzles are kept out, with all their disguises, and `scripts/bench pages` validates on those.
Training goes on from the weights in MODEL, if that exists.
"""

import hashlib
import random
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import torch
from handwriting import noise, written
from PIL import Image, ImageDraw, ImageFont
from torch import nn

# These and normalised() must agree with engine/cell_classifier.cpp.
SIDE = 32
BLANK, OTHER, TURNED, SMALL_PRINT = 0, 10, 11, 12
BY_HAND, CLASSES = 13, 23  # Pencil marks, and after them the handwritten digits.

CANVAS = 64
DRAWN_CELLS = 200_000
EPOCHS = 4
BATCH = 128
FONT_FOLDERS = """fonts/opentype/cantarell fonts/opentype/comic-neue fonts/opentype/ebgaramond
    fonts/opentype/jura fonts/opentype/league-spartan fonts/opentype/linux-libertine
    fonts/opentype/urw-base35 fonts/truetype/andika fonts/truetype/crosextra fonts/truetype/dejavu
    fonts/truetype/inconsolata fonts/truetype/lato fonts/truetype/liberation2
    fonts/truetype/open-sans fonts/truetype/quicksand fonts/truetype/roboto/unhinted
    fonts/truetype/vollkorn texmf/fonts/opentype/public/lm""".split()
HAND_FONTS = """truetype/fifthhorseman/dkg.ttf truetype/breip/Breip.ttf opentype/bwht/*.otf
    truetype/kiloji/kiloji_[dp].ttf truetype/kristi/*.ttf truetype/sjfonts/*.ttf""".split()
NOT_TEXT = ("D050000L", "Symbols", "Math", "Initials", "_I.", "_K.", "Hairline")
LETTERS = "ACDEFGHKMNPRUVWXYaehkmnw0+"  # Those that no font draws like a digit from 1 to 9.
LOOKALIKES = "BBSZLTJQbdfy?x"  # Told from digits only where they are sharp.

Font = dict[str, np.ndarray]
uniform = random.uniform


def chance(share: float) -> bool:
    return random.random() < share


def load_font(path: Path) -> Font:
    """Each character's ink, from 0 to 1, cropped to fit."""
    face = ImageFont.truetype(str(path), 56)
    font = {}
    for character in "123456789" + LETTERS + LOOKALIKES:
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


def draw_small_print(ink: np.ndarray, font: Font) -> None:
    """An app's candidates, or a cage's sum."""
    digits = random.sample("123456789", 9)
    if chance(0.55):
        height, spread = uniform(0.14, 0.27), uniform(0.23, 0.32)
        for digit in digits[: random.choice([1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 9])]:
            row, column = divmod(int(digit) - 1, 3)
            size = min(height, 0.2) if digit == "5" else height
            stamp(ink, font[digit], size, 0.5 + spread * (column - 1), 0.5 + spread * (row - 1))
        return
    height, count = uniform(0.14, 0.26), random.randint(1, 4)
    x, y = uniform(0.15, 0.27), uniform(0.17, 0.28)
    if count > 1 and chance(0.5):
        x, y = 0.5 - (count - 1) * height * 0.4, random.choice([0.5, uniform(0.2, 0.82)])
    elif count == 1 and chance(0.4):
        x, y = random.choice([(1 - x, y), (x, 1 - y), (1 - x, 1 - y)])
    for index in range(count):
        stamp(ink, font[digits[index]], height, x + index * height * 0.8, y)


def draw_other(ink: np.ndarray, font: Font, rough: bool) -> None:
    """What a plain puzzle does not have: a clue under a cage's sum, a letter, a number over 9."""
    digits = random.sample("123456789", 9)
    kind = random.random()
    if kind < 0.15:
        height = uniform(0.14, 0.25)
        for index in range(random.randint(1, 2)):
            stamp(ink, font[digits[index]], height, 0.2 + index * height * 0.8, uniform(0.17, 0.25))
        stamp(ink, font[digits[8]], uniform(0.4, 0.55), 0.55, 0.62)
    elif kind < 0.7:
        letter = random.choice(LETTERS if rough else LETTERS + 2 * LOOKALIKES)
        stamp(ink, font[letter], uniform(0.35, 0.7), 0.5, 0.5)
    else:
        height = uniform(0.3, 0.55)
        stamp(ink, font[random.choice("1112" + digits[0])], height, 0.5 - height * 0.38, 0.5)
        stamp(ink, font[random.choice("0" + digits[1])], height, 0.5 + height * 0.38, 0.5)


def draw_by_hand(ink: np.ndarray, hands: list[Font], digit: int) -> None:
    """An entry, perhaps over what is left of its pencil marks; or for 0, those or a scribble."""
    if not digit and chance(0.1):
        points = np.random.normal(CANVAS / 2, uniform(6, 13), (random.randint(8, 20), 2))
        cv2.polylines(ink, [np.int32(points)], False, 1, random.randint(1, 3))
    elif not digit or chance(0.15):
        height, count = uniform(0.17, 0.36), random.choice([1, 2, 2, 3, 4])
        x, y = uniform(0.17, 0.3), random.choice([0.22, 0.25, 0.28, 0.76])
        scattered = chance(0.3)
        for index, mark in enumerate(random.sample("123456789", count)):
            place = (x + index * min(height * 0.8, 0.65 / count), y + random.gauss(0, 0.03))
            if scattered:
                place = (random.choice([0.22, 0.5, 0.78]), random.choice([0.22, 0.78]))
            stamp(ink, np.minimum(written(mark, hands) * 1.5, 1), height, *place)
    if digit:
        ink *= uniform(0.15, 0.9)
        place = np.random.normal(0.5, 0.06, 2)
        stamp(ink, written(str(digit), hands), random.triangular(0.4, 0.9, 0.65), *place)


def draw_surroundings(font: Font) -> np.ndarray:
    """The lines about a cell, its shading, and print that shows through from behind."""
    ink = np.zeros((CANVAS, CANVAS), np.float32)
    if chance(0.15):
        stamp(ink, font[random.choice(list(font))], uniform(0.2, 0.9), uniform(0, 1), uniform(0, 1))
        ink = cv2.blur(ink[:, ::-1], (5, 5)) * uniform(0.03, 0.14)
    if chance(0.1):
        ink += np.clip(noise(7, ink.shape) - uniform(0.5, 1.5), 0, 1) * uniform(0.05, 0.35)
    if chance(0.1):  # A ring, a disc, or the frame of an app's cursor.
        pen = random.choice([(uniform(0.1, 0.8), random.randint(1, 3)), (uniform(-0.4, 0.35), -1)])
        inset = random.randint(1, 6)
        if chance(0.6):
            cv2.circle(ink, (CANVAS // 2, CANVAS // 2), CANVAS // 2 - inset, *pen)
        else:
            cv2.rectangle(ink, (inset, inset), (CANVAS - inset, CANVAS - inset), *pen)
    if chance(0.05):  # The end of a stroke from the next cell.
        x, reach = random.randint(10, 54), random.randint(4, 11)
        cv2.line(ink, (x, 0), (x + random.randint(-8, 8), reach), uniform(0.3, 0.9), 2)
        ink = np.rot90(ink, random.randrange(4))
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


def photograph(layers: np.ndarray, rough: bool) -> np.ndarray:
    """Two layers of ink as a renderer, a scanner or a poor camera would give them.

    Only the first gets noise and shadows. The second tells how much is left of the cell's marks.
    """
    warp = cv2.getRotationMatrix2D((CANVAS / 2, CANVAS / 2), random.gauss(0, 3 * rough), 1)
    layers = cv2.warpAffine(layers, warp, (CANVAS, CANVAS), borderMode=cv2.BORDER_REPLICATE)
    if rough:
        blur = uniform(0.4, 1.5) if chance(0.6) else uniform(1.5, 3)
        layers = cv2.GaussianBlur(layers, (0, 0), blur * uniform(0.7, 1.2), sigmaY=blur)
    side = random.randint(16, 44)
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


def draw_marks(font: Font, hands: list[Font], label: int, rough: bool) -> np.ndarray:
    ink = np.zeros((CANVAS, CANVAS), np.float32)
    digit = random.randint(1, 9) if label == TURNED else label
    if label == OTHER:
        draw_other(ink, font, rough)
    elif label == SMALL_PRINT:
        draw_small_print(ink, font)
    elif label >= BY_HAND:
        draw_by_hand(ink, hands, label - BY_HAND)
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


def drawn_cell(font: Font, hands: list[Font]) -> tuple[np.ndarray, int]:
    label = random.choices(range(CLASSES), [2.5] + [1] * 9 + [1.3, 1.2, 1.2, 1] + [0.55] * 9)[0]
    rough = chance(0.85 if label >= BY_HAND else 0.6)
    is_dark_theme = chance(0.05 if label >= BY_HAND else 0.25)
    while True:
        marks = draw_marks(font, hands, label, rough) * uniform(0.45 if rough else 0.3, 1)
        surroundings = draw_surroundings(font)
        ink = np.where(marks > 0.02, np.maximum(marks, surroundings), surroundings)
        cell, marks = cv2.split(photograph(np.dstack([ink, marks]), rough))
        deviation = max(cell.std() * uniform(0.7, 1.3), uniform(0.08, 0.3))
        # Marks that cannot be seen would teach that no blank cell is sure.
        if label == BLANK or marks.max() > 0.6 * (cell.std() + deviation):
            return normalised(cell if is_dark_theme else -cell, deviation), label


def is_kept_out(kopi: str, grid: str, below: int) -> bool:
    form = subprocess.run([kopi, "canon"], input=grid.encode(), capture_output=True, check=True)
    return hashlib.sha256(form.stdout.strip()).digest()[0] < below


def label_of(mark: str, clue: str) -> int:
    if clue != ".":
        return int(clue)
    return BLANK if mark == "." else BY_HAND + int(mark.replace("?", "0"))


def photo_cells(kopi: str, folder: Path, kept_out_below: int) -> list[tuple[np.ndarray, int]]:
    """Each photo's cells, cut out several times with the corners a little astray."""
    samples = []
    square = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]]) * 9 * CANVAS
    for line in (folder / "labels.tsv").read_text().splitlines():
        name, grid, corners, *rest = line.split("\t")
        clues = rest[0] if rest else grid
        photo = Image.open(folder / name)
        # The corners of a photo that is stored on its side do not say which way is up.
        if not corners or not clues or photo.getexif().get(274, 1) != 1:
            continue
        if is_kept_out(kopi, clues, kept_out_below):
            continue
        quad = np.float32(corners.split(",")).reshape(4, 2)
        grey = np.float32(photo.convert("L"))
        for _ in range(7):
            astray = square + np.float32(np.random.normal(0, 3, (4, 2)))
            warp = cv2.getPerspectiveTransform(quad, astray)
            size = (9 * CANVAS, 9 * CANVAS)
            flat = cv2.warpPerspective(grey, warp, size, borderMode=cv2.BORDER_REPLICATE)
            if rest:  # These are all sharp, which must not become a sign of handwriting.
                flat = cv2.GaussianBlur(flat, (0, 0), uniform(0.1, 2))
            flat = cv2.resize(flat, (9 * SIDE,) * 2, interpolation=cv2.INTER_AREA)
            cells = flat.reshape(9, SIDE, 9, SIDE).swapaxes(1, 2).reshape(81, SIDE, SIDE)
            deviation = np.quantile(cells.std(axis=(1, 2)), 0.75) * uniform(0.7, 1.1)
            for cell, label in zip(cells, map(label_of, grid, clues)):
                if 1 <= label <= 9 and chance(0.15):
                    samples.append((normalised(turned(cell, label), deviation), TURNED))
                elif label != BLANK:
                    samples.append((normalised(cell, deviation), label))
                elif chance(0.5):
                    blank = np.rot90(cell, random.randrange(4))
                    samples.append((normalised(blank, deviation), BLANK))
    return samples


def network(start: Path) -> nn.Module:
    def layer(inputs: int, outputs: int, size: int, stride: int) -> list[nn.Module]:
        return [nn.Conv2d(inputs, outputs, size, stride, size // 2), nn.ReLU(inplace=True)]

    model = nn.Sequential(
        *layer(1, 16, 5, 2), *layer(16, 32, 3, 2), *layer(32, 32, 3, 1), *layer(32, 64, 3, 2),
        nn.Flatten(), nn.Linear(1024, 144), nn.ReLU(), nn.Linear(144, CLASSES),
    )
    if start.exists():
        earlier = cv2.dnn.readNetFromONNX(str(start))
        layers = [earlier.getLayer(earlier.getLayerId(name)) for name in earlier.getLayerNames()]
        for ours, theirs in zip(model.parameters(), [b for one in layers for b in one.blobs]):
            theirs = torch.from_numpy(theirs).squeeze(-1).squeeze(0)
            ours.data[tuple(map(slice, theirs.shape))] = theirs  # A layer may have grown.
    return model


def train(model: nn.Module, samples: list[tuple[np.ndarray, int]]) -> nn.Module:
    cells = torch.from_numpy(np.stack([cell for cell, _ in samples]))[:, None]
    labels = torch.tensor([label for _, label in samples])
    model = model.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    batches = len(samples) // BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, EPOCHS * batches, pct_start=0.1)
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


def all_samples(kopi: str, shared: Path) -> list[tuple[np.ndarray, int]]:
    samples = photo_cells(kopi, shared / "photos", 144)
    samples += photo_cells(kopi, shared / "started-photos", 112)
    print(f"{len(samples)} cells from photos", flush=True)
    paths = [path for name in HAND_FONTS for path in sorted(Path("/usr/share/fonts").glob(name))]
    hands = [load_font(path) for path in paths]
    fonts = random.choices(*load_fonts(), k=DRAWN_CELLS)
    return samples + [drawn_cell(font, hands) for font in fonts]


def main(kopi: str, shared: str, output: str) -> None:
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(1)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    model = train(network(Path(output)), all_samples(kopi, Path(shared)))
    model = nn.Sequential(model, nn.Softmax(1))
    example = torch.zeros(1, 1, SIDE, SIDE)
    axes = {"cells": {0: "count"}}
    torch.onnx.export(model, example, output, input_names=["cells"], dynamic_axes=axes)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
