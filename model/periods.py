"""When an artist was at work."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

AGE_AT_START = 18
LONGEST_LIFE = 100
# Stands in for the missing end of a career that is known from one end only.
LONGEST_CAREER = 50


class Years(NamedTuple):
    """Both ends included. Years BC are negative."""

    first: int
    last: int


@dataclass(frozen=True)
class Life:
    born: int | None = None
    died: int | None = None
    active_from: int | None = None
    active_to: int | None = None
    approximate: bool = False

    def __bool__(self) -> bool:
        return bool(self.known_years)

    @property
    def known_years(self) -> list[int]:
        return [year for year in (self.born, self.died, self.active_from, self.active_to) if year is not None]

    def filled_from(self, other: "Life") -> "Life":
        return Life(
            self.born or other.born,
            self.died or other.died,
            self.active_from or other.active_from,
            self.active_to or other.active_to,
            self.approximate if self else other.approximate,
        )


@dataclass(frozen=True)
class Period:
    start: int
    end: int
    source: str


def span(dates: Iterable[Years]) -> Years | None:
    known = list(dates)
    return Years(min(each.first for each in known), max(each.last for each in known)) if known else None


def active_period(life: Life, works: Years | None) -> Period | None:
    """The given period, else the adult life, else the span of the dated works."""
    start, end = life.active_from, life.active_to or life.died
    source = "given" if life.active_from or life.active_to else "life"
    if life.born is not None:
        end = end or min(date.today().year, life.born + LONGEST_LIFE)
        start = start or life.born + AGE_AT_START
    elif start is not None:
        end = end or max(works.last if works else start, min(date.today().year, start + LONGEST_CAREER))
    elif works:
        start, end, source = works.first, life.active_to or min(works.last, end or works.last), "works"
    elif end is not None:
        start = end - LONGEST_CAREER
    if start is None or end is None:
        return None
    end = min(end, date.today().year)
    return Period(min(start, end), end, source)


def lives_conflict(one: Life, other: Life, slack: int = 0) -> bool:
    """Whether these must be two people. Museums disagree about one date often, and about both seldom."""
    gaps = [abs(a - b) for a, b in ((one.born, other.born), (one.died, other.died)) if a and b]
    if gaps:
        return min(gaps) > max(slack, 10 if one.approximate or other.approximate else 2) or max(gaps) > 30
    return not all(could_be_alive(a, year, 10) for a, b in ((one, other), (other, one)) for year in b.known_years)


def could_be_alive(life: Life, year: int, slack: int = 0) -> bool:
    known = life.known_years
    if not known:
        return True
    earliest, latest = life.born or min(known) - LONGEST_LIFE, life.died or max(known) + LONGEST_LIFE
    return earliest - slack <= year <= latest + slack


def heyday(works: Sequence[Years], careers: Sequence[Period]) -> Period | None:
    """When a style flourished: its dated works without the outer tenth at each end, else its painters' careers."""
    ranges = works or [Years(career.start, career.end) for career in careers]
    if not ranges:
        return None
    strays = len(ranges) // 10
    start, end = sorted(each.first for each in ranges)[strays], sorted(each.last for each in ranges)[-1 - strays]
    return Period(start, end, "works" if works else "artists")
