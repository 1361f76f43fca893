"""Life dates as catalogs spell them: "American, born Austria, 1899 - 1992", "active 1470s"."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from artlineage.ingest.dates import Mention, covering, mentions
from artlineage.model.periods import AGE_AT_START, Life

# Two years closer together or further apart than this cannot be a painter's birth and death.
_POSSIBLE_LIFE = range(16, 121)
_LONGER_THAN_A_STAY = 50

_ROLES = re.compile(
    r"""(?<![a-z])(?:
        (?P<born>born|b\.|\*|geb\.)
      | (?P<died>died|d\.|†|gest\.)
      | (?P<began>(?:active|alive)\ (?:from|by|since)|est\b|established|founded|formed|built)
      | (?P<ended>closed)
      | (?P<active>act(?:i?ve|\.)|fl\b|flourished|floruit|exhibited|mentioned|documented|alive|extant|existed|published)
    )""",
    re.VERBOSE,
)
_SAME_EVENT = re.compile(r"^ ?\(?(?:/|or\b(?! (?:after|before|later)))[^-]*$")
_UNTIL = re.compile(r"^(?:[ ?()]|or (?:after|before|later)|bc|ad)*(?:-|to\b|and\b|until\b)")


@dataclass
class _Statement:
    """One event or one range. Each end lists its alternatives: "1884/1885"."""

    role: str | None
    start: list[Mention]
    end: list[Mention] = field(default_factory=list)
    end_role: str | None = None


@lru_cache(maxsize=65536)
def read_life(text: str) -> Life:
    found = mentions(text)
    years: dict[str, list[int]] = {"born": [], "died": [], "from": [], "to": []}
    for statement in _statements(found):
        if years["born"] and years["died"] and _is_aside(statement):
            continue
        for name, year in _meaning(statement).items():
            years[name].append(year)
    approximate = not all(mention.exact for mention in found) or bool(re.search(r"\d ?(/|or) ?\d", text))
    if len(years["born"]) > 1 or len(years["died"]) > 1:
        # A couple or a group has no birth year, only years in which some of them were at work.
        starts = years["from"] or [year + AGE_AT_START for year in years["born"]]
        ends = years["to"] or (years["died"] if len(years["died"]) >= len(years["born"]) else [])
        return Life(None, None, min(starts, default=None), max(ends, default=None), True)
    born, died = (min(years[name], default=None) for name in ("born", "died"))
    start, end = min(years["from"], default=None), max(years["to"], default=None)
    # In "active 1572, died 1624" the one recorded year is not the end of the career.
    return Life(born, died, start, None if died and start == end else end, approximate)


@lru_cache(maxsize=65536)
def read_year(text: str, latest: bool) -> tuple[int | None, bool]:
    """The year in a cell of its own, such as `born`, and whether it is approximate."""
    found = mentions(text)
    if not found or any(mention.kind == "century" for mention in found):
        return None, False
    if found[-1].stated.last - found[0].stated.first >= _POSSIBLE_LIFE.start:
        return None, False
    return found[-1].stated.last if latest else found[0].stated.first, len(found) > 1 or not found[0].exact


def _role(lead: str) -> str | None:
    return next((match.lastgroup for match in reversed(list(_ROLES.finditer(lead)))), None)


def _statements(found: list[Mention]) -> list[_Statement]:
    statements: list[_Statement] = []
    for mention in found:
        last = statements[-1] if statements else None
        if last and _SAME_EVENT.match(mention.lead):
            (last.end or last.start).append(mention)
        elif last and not last.end and _UNTIL.match(mention.lead) and _role(mention.lead) != "born":
            last.end, last.end_role = [mention], _role(mention.lead)
        elif last and not last.end and last.role in (None, "born") and mention.lead.strip().endswith("-"):
            last.end = [mention]  # "Paris 1840 Giverny - 1926"
        else:
            statements.append(_Statement(_role(mention.lead), [mention]))
    return statements


def _is_aside(statement: _Statement) -> bool:
    """A stay, after the life has been given: "at Bauhaus 1929–31", "active England 1965–74"."""
    return bool(re.search(r"\b(?:at|in|to) \w|active [a-z]{4,}[ ,]*$", statement.start[0].lead)) and (
        statement.role in (None, "active")
    )


def _meaning(statement: _Statement) -> dict[str, int]:
    opening, role = statement.start[0], statement.role
    everything = statement.start + statement.end
    first = min(mention.stated.first for mention in statement.start)
    last = max(mention.stated.last for mention in statement.end or statement.start)
    widened = covering(everything)
    assert widened is not None
    vague = any(mention.kind == "century" for mention in everything)
    open_ended = not statement.end and bool(re.match(r"[ ?]*-", statement.start[-1].trail))
    closing = {"to": widened.last} if statement.end_role in ("active", "ended") else {"died": last}

    if role == "died":
        return {"to": last} if vague else {"died": last}
    if role == "ended":
        return {"to": last}
    # "active in Italy, 1705 - 1785" gives a place of work, then a life.
    if (
        role == "active"
        and re.search(r"active [^,]+, *(?:c\. ?)?$", opening.lead)
        and last - first > _LONGER_THAN_A_STAY
    ):
        role = None
    if role in (None, "born") and not vague:
        if statement.end and (last - first in _POSSIBLE_LIFE or (statement.end_role and last > first)):
            return {"born": first, **closing}
        if not statement.end and (role == "born" or open_ended):
            return {"born": first}
        if not statement.end and opening.kind == "year" and len(statement.start) == 1:
            return {}  # A lone year may be a birth, a death or a work.
    if last < first:
        return {}
    if statement.end:
        return {"from": widened.first, **(closing if statement.end_role == "died" else {"to": widened.last})}
    if role == "began" or open_ended or opening.after:
        return {"from": first}
    return {"to": last} if opening.before else {"from": widened.first, "to": widened.last}
