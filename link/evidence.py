"""Points for and against two entries being one artist, or one style, each with its reason in words."""

import math
import re
from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from artlineage.ingest.names import name_words
from artlineage.link.entries import Entry
from artlineage.link.spellings import Likeness, compare
from artlineage.model.periods import Life, could_be_alive, lives_conflict

_NAME_POINTS = {
    Likeness.SAME: 7,
    Likeness.RESPELLED: 6,
    Likeness.FULLER: 5,
    Likeness.ONE_WORD: 5,
    Likeness.SAME_INITIALS: 5,
    Likeness.SIMILAR: 4,
    Likeness.INITIALS: 3.5,
    Likeness.PART: 2,
    Likeness.FIRST_LETTER: 0.5,
    Likeness.SURNAME: -1,
}
_YOUNGEST_PAINTER = 8


class Point(NamedTuple):
    value: float
    reason: str


Weigh = Callable[[Entry, Entry], list[Point]]
"""From the subject and a record. No points at all means that the names have nothing in common."""


def weigh_artists(subject: Entry, record: Entry) -> list[Point]:
    pairs = ((compare(mine, theirs), mine, theirs) for mine in subject.spellings for theirs in record.spellings)
    alike = [(_NAME_POINTS[how], mine.generation == theirs.generation, how.value) for how, mine, theirs in pairs if how]
    if not alike:
        return []
    value, same_generation, reason = max(alike)
    points = [Point(value, reason), *_dates(subject, record)]
    if _is_couple(subject) != _is_couple(record):
        points.append(Point(-4, "only one is a couple or a firm"))
    if not same_generation:
        points.append(Point(-1, "only one name says which generation"))
    if record.in_the_arts is not None:
        points.append(Point(1, "an artist") if record.in_the_arts else Point(-2, "not known as an artist"))
    if record.renown > 9 and record.in_the_arts and value >= _NAME_POINTS[Likeness.ONE_WORD]:
        points.append(Point(min(2, math.log10(record.renown)), "widely known"))
    mine, theirs = _nationality(subject), _nationality(record)
    if mine and theirs:
        shared = _words(subject) & theirs or _words(record) & mine
        points.append(Point(0.5, "same nationality") if shared else Point(-1.5, "another nationality"))
    return points


def weigh_styles(subject: Entry, record: Entry) -> list[Point]:
    mine = style_forms(subject.names[0])
    forms = [style_forms(name) for name in record.names]
    if any(_stem(mine[0]) == _stem(each[0]) for each in forms if each and mine):
        points = [Point(7, "same name")]
    elif any(_stem(one) == _stem(other) for each in forms for other in each for one in mine):
        points = [Point(5, "part of the name")]
    else:
        return []
    if record.in_the_arts is not None:
        points.append(Point(2, "a style of art") if record.in_the_arts else Point(-4, "not a style of visual art"))
    return points


def style_forms(name: str) -> list[str]:
    """ "Mannerism (Late Renaissance)" is sought under both its names."""
    return [part.strip() for part in re.split(r"[()]", name) if name_words(part)]


def _stem(style: str) -> str:
    """Getty lists styles as adjectives: "Impressionist"."""
    words = [word for word in name_words(style) if word not in ("art", "painting", "style", "movement")]
    return re.sub(r"is[mt]$", "is", "".join(words or name_words(style)))


def _dates(subject: Entry, record: Entry) -> list[Point]:
    mine, theirs = subject.life, record.life
    loose = mine.approximate or theirs.approximate
    years = (("born", mine.born, theirs.born), ("died", mine.died, theirs.died))
    points = [_year(event, one, other, loose) for event, one, other in years if one and other]
    if points:
        return points
    if mine and theirs and lives_conflict(mine, theirs):
        return [Point(-8, "lived at another time")]
    if theirs and subject.works:
        if not all(_could_paint(theirs, year) for year in subject.works):
            return [Point(-5, "the works' dates lie outside that life")]
        return [Point(1, "the works' dates fit")]
    if mine and theirs:
        return [Point(0.5, "the dates overlap")]
    return [Point(-0.5, "no dates to compare")]


def _year(event: str, one: int, other: int, loose: bool) -> Point:
    if (gap := abs(one - other)) == 0:
        return Point(3.5, f"{event} the same year")
    if one // 100 == other // 100 and f"{one % 100:02}" == f"{other % 100:02}"[::-1]:
        return Point(-3, f"{event} in {one} or {other}, perhaps a slip")
    value = 2 if gap == 1 else 1 if gap <= (5 if loose else 2) else -1 if gap <= (15 if loose else 5) else -3.5
    return Point(-7 if gap > 25 else value, f"{event} {gap} year{'s' * (gap > 1)} apart")


def _could_paint(life: Life, year: int) -> bool:
    grown = life.born is None or year >= life.born + _YOUNGEST_PAINTER
    return grown and could_be_alive(life, min(year, date.today().year), slack=5)


def _is_couple(entry: Entry) -> bool:
    """Its variant names may be those of its members."""
    return any("and" in spelling.words for spelling in entry.spellings[:1])


def _words(entry: Entry) -> set[str]:
    return set(name_words(entry.description or ""))


def _nationality(entry: Entry) -> set[str]:
    """Biographies open with it: "French, 1840–1926", "Dutch painter"."""
    first = name_words(entry.description or "")[:1]
    if first and first[0] in ("english", "scottish", "welsh", "british"):
        return {"english", "scottish", "welsh", "british"}
    if first and first[0] in ("dutch", "flemish", "netherlandish", "belgian"):
        return {"dutch", "flemish", "netherlandish", "belgian"}
    return {word for word in first if re.search(r"(?:an|ish|ese|ch|iss|ek|ine|li)$", word)}
