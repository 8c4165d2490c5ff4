#!/usr/bin/python3
"""Draws begun puzzles, as apps' screens and as photos of paper, each in a style of its own.

usage: draw_started.py FOLDER       after `scripts/setup train`

FOLDER gets screens/ and papers/, each with pictures and labels.tsv. The puzzles of begun.txt and
these fonts played no part in training the reader. It was tuned on other pictures in these fonts,
but not on those of this seed.
"""

import colorsys
import random
import sys
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

FACES = [  # Regular and bold.
    ("opentype/inter/Inter-Regular.otf", "opentype/inter/Inter-Bold.otf"),
    ("opentype/inter/Inter-Light.otf", "opentype/inter/Inter-Medium.otf"),
    ("opentype/cabin/Cabin-Regular.otf", "opentype/cabin/Cabin-Bold.otf"),
    ("truetype/manrope/Manrope-Regular.ttf", "truetype/manrope/Manrope-Bold.ttf"),
    ("truetype/paratype/PTS55F.ttf", "truetype/paratype/PTS75F.ttf"),
    ("truetype/paratype/PTF55F.ttf", "truetype/paratype/PTF75F.ttf"),
]
HANDS = ["truetype/rufscript/Rufscript010.ttf", "truetype/tomsontalks/TomsonTalks.ttf",
         "truetype/humor-sans/Humor-Sans.ttf"]
# What sets an app's entries apart. "none" has no entries.
CUES = ["colour"] * 5 + ["colour weight", "colour size", "colour cell", "weight", "weight shade",
                         "shade", "cell", "cell", "cell weight", "disc", "none", "none"]
uniform = random.uniform


def chance(share: float) -> bool:
    return random.random() < share


def colour(hue: float, saturation: float, value: float) -> np.ndarray:
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)) * 255


def paint(shade: np.ndarray) -> tuple[int, ...]:
    return tuple(int(part) for part in shade)


def font(name: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(f"/usr/share/fonts/{name}", round(size))


def progress(puzzle: str, solution: str) -> tuple[dict[int, str], dict[int, list[str]]]:
    """A solver's entries, a few of them wrong, and pencil marks."""
    blanks = [cell for cell in range(81) if puzzle[cell] == "."]
    random.shuffle(blanks)
    count = random.choice([1, 3, len(blanks)] + [random.randint(4, len(blanks))] * 7)
    entries = {c: random.choice("123456789") if chance(0.02) else solution[c] for c in blanks[:count]}
    share = random.choice([0, 0, 0.3, 1])
    return entries, {cell: sorted(random.sample("123456789", random.choice([1, 2, 2, 3, 4])))
                     for cell in blanks[count:] if chance(share)}


def rule(draw: ImageDraw.ImageDraw, left: float, top: float, cell: float, thin, heavy) -> None:
    for pen, lines in ((thin, range(10)), (heavy, range(0, 10, 3))):
        for line in lines:
            draw.line([left + line * cell, top, left + line * cell, top + 9 * cell], *pen)
            draw.line([left, top + line * cell, left + 9 * cell, top + line * cell], *pen)


def screen(puzzle: str, solution: str) -> Image.Image:
    cues, is_dark, hue = random.choice(CUES), chance(0.3), random.choice([0.6, 0.58, uniform(0, 1)])
    entries, notes = progress(puzzle, solution)
    entries = {} if cues == "none" else entries
    paper = colour(hue, uniform(0, 0.4), uniform(0.05, 0.22)) if is_dark else colour(
        uniform(0, 1), random.choice([0, 0, 0.08]), random.choice([1, 1, 0.96]))
    clue = colour(hue, random.choice([0, 0, 0.1 if is_dark else 0.45]),
                  uniform(0.75, 1) if is_dark else uniform(0, 0.36))
    accent = colour(hue, *((uniform(0.4, 0.7), 0.95) if is_dark else (uniform(0.7, 1), 0.75)))
    entry = accent if "colour" in cues else clue
    entry = entry + (paper - entry) * uniform(0.3, 0.5) * ("shade" in cues)
    grey = paper + (clue - paper) * uniform(0.08, 0.2)
    regular, bold = random.choice(FACES)
    plain = regular if "weight" in cues or chance(0.7) else bold
    cell = uniform(32, 110)
    size, left, top = cell * uniform(0.55, 0.82), cell * uniform(0.15, 1), cell * uniform(1, 3)
    beside = chance(0.4)
    picture = Image.new("RGB", (int(cell * (15 if beside else 9) + 2 * left), int(top + cell * 12)),
                        paint(paper))
    draw = ImageDraw.Draw(picture)
    digits = [entries.get(place, puzzle[place]) for place in range(81)]
    cursor = random.randrange(81) if chance(0.75) else None
    lights_peers, lights_twins, inverts, shows_errors = (chance(p) for p in (0.6, 0.5, 0.15, 0.5))
    shades_boxes = "cell" not in cues and chance(0.15)
    for place, digit in enumerate(digits):
        row, column = divmod(place, 9)
        x, y, is_clue = left + column * cell, top + row * cell, puzzle[place] != "."
        shaded = is_clue and "cell" in cues or shades_boxes and (row // 3 + column // 3) % 2
        ground, ink = grey if shaded else paper, clue if is_clue else entry
        if shows_errors and digit not in (".", solution[place]):
            ink = colour(0.98, 0.7, 0.9)
        if place == cursor:
            ground, ink = (accent, paper) if inverts else (ground + (accent - ground) * 0.35, ink)
        elif cursor is not None:
            r, c = divmod(cursor, 9)
            is_peer = row == r or column == c or (row // 3, column // 3) == (r // 3, c // 3)
            is_twin = lights_twins and digit == digits[cursor] != "."
            ground = ground + (accent - ground) * (0.24 if is_twin else 0.1 * is_peer * lights_peers)
        draw.rectangle([x, y, x + cell, y + cell], paint(ground))
        if is_clue and cues == "disc":
            draw.ellipse([x + 0.07 * cell, y + 0.07 * cell, x + 0.93 * cell, y + 0.93 * cell],
                         paint(ground + grey - paper))
        if digit != ".":
            face = font(bold if is_clue and "weight" in cues else plain,
                        size * (0.8 if "size" in cues and not is_clue else 1))
            draw.text((x + cell / 2, y + cell / 2), digit, paint(ink), face, "mm")
        for note in notes.get(place, []):
            down, across = divmod(int(note) - 1, 3)
            draw.text((x + cell * (0.2 + 0.3 * across), y + cell * (0.2 + 0.3 * down)), note,
                      paint(clue + (paper - clue) * 0.35), font(regular, cell * 0.27), "mm")
    thin = paint(paper + (clue - paper) * uniform(0.28, 0.6)), max(1, round(cell / 60))
    rule(draw, left, top, cell, thin, (paint(clue), max(2, round(cell / 28))))
    draw.text((left, top / 2), "Medium   Mistakes: 1/3   04:27", paint(clue), font(plain, cell / 3))
    for key in range(9):
        x, y = (9.5 + key % 3 * 1.6, 2 + key // 3 * 1.6) if beside else (key, 9.8)
        x, y, side = left + x * cell, top + y * cell, cell * (1.5 if beside else 0.9)
        draw.rounded_rectangle([x, y, x + side, y + side], cell / 10, paint(grey))
        draw.text((x + side / 2, y + side / 2), str(key + 1), paint(accent), font(plain, size), "mm")
    return picture


def paper_photo(puzzle: str, solution: str) -> Image.Image:
    cell, margin, side = 64, 96, 768
    entries, notes = progress(puzzle, solution)
    page = Image.new("RGB", (side, side), paint(colour(uniform(0, 1), uniform(0, 0.12), 0.9)))
    draw, black = ImageDraw.Draw(page), (random.randint(10, 60),) * 3
    rule(draw, margin, margin, cell, (black, 1), (black, 4))
    face = font(random.choice(random.choice(FACES)), cell * uniform(0.55, 0.8))
    hand, size = random.choice(HANDS), cell * uniform(0.7, 0.95)
    pen = random.choice([black, (30, 50, 150), (105, 105, 110), (170, 40, 40)])
    for place in range(81):
        x, y = margin + place % 9 * cell, margin + place // 9 * cell
        if puzzle[place] != ".":
            draw.text((x + cell / 2, y + cell / 2), puzzle[place], black, face, "mm")
            continue
        ink = Image.new("L", (cell, cell))
        text, height, down = (entries[place], size, 0.5) if place in entries else (
            "".join(notes.get(place, [])[:3]), size * 0.42, 0.27)
        ImageDraw.Draw(ink).text((random.gauss(0.5, 0.05) * cell, random.gauss(down, 0.04) * cell),
                                 text, 255, font(hand, height * uniform(0.88, 1.12)), "mm")
        bend = cv2.resize(np.random.normal(0, 1.8, (4, 4, 2)), ink.size, interpolation=cv2.INTER_CUBIC)
        where = np.float32(np.dstack(np.indices(ink.size)[::-1]) + bend)
        page.paste(pen, (x, y), Image.fromarray(cv2.remap(np.array(ink), where, None, cv2.INTER_LINEAR)))
    corners = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]]) * side
    view = cv2.getPerspectiveTransform(corners, corners + np.float32(np.random.normal(0, 22, (4, 2))))
    photo = cv2.GaussianBlur(cv2.warpPerspective(np.array(page), view, page.size), (0, 0), uniform(0.6, 1.6))
    light = cv2.resize(np.random.uniform(0.6, 1, (3, 3)), page.size)[..., None]
    return Image.fromarray(np.uint8(np.clip(photo * light + np.random.normal(0, 3, light.shape), 0, 255)))


def main(folder: str) -> None:
    random.seed(4)
    np.random.seed(4)
    pairs = 8 * [line.split() for line in Path(__file__).with_name("begun.txt").open()]
    for name, drawn, some in (("screens", screen, pairs), ("papers", paper_photo, pairs[:50])):
        Path(folder, name).mkdir(parents=True, exist_ok=True)
        with Path(folder, name, "labels.tsv").open("w") as labels:
            for number, (puzzle, solution) in enumerate(some):
                file = f"{number}.png" if drawn is screen and chance(0.7) else f"{number}.jpg"
                drawn(puzzle, solution).save(Path(folder, name, file), quality=85, compress_level=1)
                print(file, puzzle, sep="\t", file=labels)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
