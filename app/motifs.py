"""The subjects that the demo's invented workshops paint, drawn from a few shapes."""

import math
from collections.abc import Callable
from random import Random

from PIL.ImageDraw import ImageDraw

SIDE = 448
Colour = tuple[int, int, int]
Mixer = Callable[[int, int, int], Colour]
"""Gives a workshop's own version of a colour."""


def _disc(pen: ImageDraw, x: float, y: float, radius: float, colour: Colour) -> None:
    pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)


def harbour(pen: ImageDraw, rng: Random, mix: Mixer) -> None:
    horizon = rng.randint(200, 290)
    pen.rectangle((0, 0, SIDE, horizon), mix(170, 205, 230))
    pen.rectangle((0, horizon, SIDE, SIDE), mix(30, 85, 135))
    for _ in range(120):
        x, y = rng.randint(-20, SIDE), rng.randint(horizon + 4, SIDE)
        pen.line((x, y, x + rng.randint(15, 50), y), mix(90, 145, 185), 3)
    for x in rng.sample(range(60, SIDE - 40, 90), 3):
        y, mast = horizon + rng.randint(10, 110), rng.randint(80, 170)
        pen.polygon([(x - 45, y), (x + 45, y), (x + 28, y + 20), (x - 28, y + 20)], mix(85, 50, 30))
        pen.polygon([(x - 3, y - mast), (x - 3, y - 6), (x - 44, y - 6)], mix(245, 240, 225))
        pen.polygon([(x + 3, y - mast), (x + 3, y - 6), (x + 36, y - 6)], mix(235, 220, 195))


def mountains(pen: ImageDraw, rng: Random, mix: Mixer) -> None:
    pen.rectangle((0, 0, SIDE, SIDE), mix(240, 175, 120))
    _disc(pen, rng.randint(60, 390), rng.randint(50, 120), 36, mix(250, 235, 170))
    for ridge in range(4):
        peaks = [(x, 150 + 70 * ridge + rng.randint(-55, 40)) for x in range(-20, SIDE + 70, 55)]
        pen.polygon([(-20, SIDE), *peaks, (SIDE + 50, SIDE)], mix(150 - 35 * ridge, 105 - 22 * ridge, 135 - 22 * ridge))


def forest(pen: ImageDraw, rng: Random, mix: Mixer) -> None:
    pen.rectangle((0, 0, SIDE, SIDE), mix(215, 225, 205))
    pen.rectangle((0, 300, SIDE, SIDE), mix(110, 140, 70))
    for y in sorted(rng.randint(300, 430) for _ in range(11)):
        x, green = rng.randint(10, SIDE - 10), mix(30, rng.randint(70, 115), 50)
        pen.rectangle((x - 6, y - 40, x + 6, y), mix(80, 50, 30))
        for tier in range(4):
            base, width = y - 30 - 38 * tier, 48 - 9 * tier
            pen.polygon([(x - width, base), (x + width, base), (x, base - 66)], green)


def bouquet(pen: ImageDraw, rng: Random, mix: Mixer) -> None:
    pen.rectangle((0, 0, SIDE, SIDE), mix(45, 35, 35))
    pen.rectangle((0, 380, SIDE, SIDE), mix(110, 70, 40))
    stem = rng.randint(180, 270)
    blooms = [(rng.randint(70, 380), rng.randint(50, 240)) for _ in range(10)]
    for bloom in blooms:
        pen.line((*bloom, stem, 320), mix(60, 120, 55), 5)
    pen.ellipse((stem - 55, 285, stem + 55, 410), mix(190, 200, 215))
    for x, y in blooms:
        petal = mix(235, rng.randint(50, 200), rng.randint(70, 170))
        for turn in range(7):
            _disc(pen, x + 19 * math.cos(turn * math.tau / 7), y + 19 * math.sin(turn * math.tau / 7), 12, petal)
        _disc(pen, x, y, 10, mix(245, 205, 60))


def town(pen: ImageDraw, rng: Random, mix: Mixer) -> None:
    pen.rectangle((0, 0, SIDE, SIDE), mix(20, 28, 70))
    _disc(pen, rng.randint(40, 400), rng.randint(35, 80), 22, mix(240, 240, 215))
    left = -rng.randint(0, 30)
    while left < SIDE:
        width, roof = rng.randint(55, 95), rng.randint(110, 300)
        pen.rectangle((left, roof, left + width, SIDE), mix(50, 50, rng.randint(60, 95)))
        for x in range(left + 9, left + width - 12, 18):
            for y in range(roof + 12, SIDE, 27):
                if rng.random() < 0.6:
                    pen.rectangle((x, y, x + 8, y + 13), mix(250, 215, 100))
        left += width + 4


def rings(pen: ImageDraw, rng: Random, mix: Mixer) -> None:
    pen.rectangle((0, 0, SIDE, SIDE), mix(235, 225, 200))
    for _ in range(9):
        x, y = rng.randint(0, SIDE), rng.randint(0, SIDE)
        for radius in range(rng.randint(60, 130), 5, -17):
            _disc(pen, x, y, radius, mix(rng.randint(30, 250), rng.randint(30, 200), rng.randint(30, 200)))


def panels(pen: ImageDraw, rng: Random, mix: Mixer) -> None:
    across, down = ([0, *sorted(rng.sample(range(40, SIDE - 20, 45), 3)), SIDE] for _ in range(2))
    for column in range(4):
        for row in range(4):
            colour = rng.choice([(240, 238, 230)] * 4 + [(205, 40, 35), (30, 70, 160), (245, 205, 40)])
            pen.rectangle((across[column], down[row], across[column + 1], down[row + 1]), mix(*colour), (15, 15, 15), 5)


def ribbons(pen: ImageDraw, rng: Random, mix: Mixer) -> None:
    swing, length = rng.randint(15, 45), rng.randint(30, 70)
    for top in range(-60, SIDE + 60, 24):
        edge = [(x, top + swing * math.sin(x / length + top / 90)) for x in range(0, SIDE + 8, 8)]
        pen.polygon(
            [*edge, (SIDE, SIDE), (0, SIDE)], mix(*rng.choice([(20, 130, 130), (240, 230, 210), (225, 95, 70)]))
        )
