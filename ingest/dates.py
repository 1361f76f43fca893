"""Dates as catalogs spell them. docs/inputs.md states what each word means."""

import re
import unicodedata
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

from artlineage.model.periods import Years, span

CIRCA = 5
OPEN_END = 10
LONGEST_TEXT = 300

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]{0,6})\b\.?"
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx xxi".split()  # noqa: SIM905
_CENTURY = r"(?:centur(?:y|ies)|cent\b\.?|c\b\.?|si[eè]cle|jahrhundert|jh\b\.?|eeuw|secolo)"
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"[‐-―−]", "-"),
        (r"(?<![a-z])b\.? ?c\b\.?(?: ?e\b\.?)?|(?<![a-z])bce\b|v\. ?chr\.?", " bc "),
        (r"(?<![a-z.])(?:a\.? ?d|c\.? ?e)\b\.?", " ad "),
        (r"\ba\.? ?h\b\.? ?\d+(?:[-/]\d{1,2}\b|-\d+)?|\d+(?:-\d+)? ?a\.? ?h\b\.?", " "),
        (r"\b(\d{4})([-/.])\d\d?\2\d\d?(?:[t ]\d\d:[\d:.]+(?:z|[+-]\d\d:?\d\d)?)?(?!\d)", r"\1"),
        (r"(?<!\d)\d\d?([-/.])\d\d?\1(\d{4})\b", r"\2"),
        (rf"(?<![\d/-])\d\d?(?:st|nd|rd|th|\.)?(?: of)?[ -]{_MONTH}[ ,-]*", " "),
        (rf"\b{_MONTH} \d\d?(?:st|nd|rd|th)?\b(?! bc),?", " "),
        (r"^([12])[.,' ](\d{3})(?:[.,]0+|0*e\+?0?3)?$", r"\1\2"),
        (r"^(-?\d+)[.,]0+$", r"\1"),
        (r"\b(1\d\d|20\d)[?xu](?!\w| +bc)", r"\g<1>0s"),
    ]
]
_ROMAN_CENTURY = re.compile(rf"\b({'|'.join(_ROMAN)})(?:th|e|ème)?(?= {_CENTURY})")
_MENTION = re.compile(
    rf"""(?<![\d])(?:
        (?P<century>\d\d?)(?:(?:st|nd|rd|th|e)\b(?!\ (?:half|third|quarter))(?=.*?(?<![a-z]){_CENTURY})
                           |\.(?=\ ?(?:jahrh|jh))|(?=\ centur))(?:[ -]?{_CENTURY})?
      | (?P<decade>\d{{1,3}}0)['’]?(?:s|er)\b
      | (?P<minus>(?:^|(?<=[,(]\ )|(?<=-\ )|(?<=\.\ )|(?<=\d-))-)?(?P<year>\d{{1,4}})(?!\d|st|nd|rd|th)
    )""",
    re.VERBOSE,
)
_ABOUT = re.compile(r"(?<![a-z])(?:c|ca|circa|about|around|approx[a-z]*|um|vers|probably|possibly)\b|[?~][ (]*$")
_BEFORE = re.compile(r"(?<![a-z])(?:before|by|pre|prior to|not after|vor|avant)[ -]*(?:ca?\.? ?)?$")
_AFTER = re.compile(r"(?<![a-z])(?:after|post|not before|nach|après)[ -]*(?:ca?\.? ?)?$")
_SHORT_FORM_LINK = re.compile(r" *(?:-|/|or|to) *(?:ca?\.? ?)?")
_ORDINALS = {"first": 0, "1st": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2, "fourth": 3, "4th": 3, "last": -1}
_ORDINAL = "|".join(_ORDINALS)
_FRACTION = re.compile(rf"({_ORDINAL})(?: (?:and|or|to|-) ({_ORDINAL}))? (half|third|quarter)s?\b")
_THIRD = re.compile(r"\b(?:(early|beginning)|(mid|middle)|(late|end))\b")


@dataclass(frozen=True)
class Mention:
    """One year, decade or century in a text, with the words around it."""

    kind: str
    stated: Years
    lead: str
    trail: str

    @property
    def about(self) -> bool:
        return bool(_ABOUT.search(self.lead) or re.match(r" ?\(?\?", self.trail))

    @property
    def after(self) -> bool:
        said = _AFTER.search(self.lead) and not re.search(r"not after", self.lead)
        return bool(said or re.match(r" or (?:after|later)", self.trail))

    @property
    def before(self) -> bool:
        return not self.after and bool(_BEFORE.search(self.lead) or re.match(r" or (?:before|earlier)", self.trail))

    @property
    def exact(self) -> bool:
        return self.kind == "year" and not (self.about or self.before or self.after)


def mentions(text: str) -> list[Mention]:
    text = _plain(text)
    matches = list(_MENTION.finditer(text))
    found: list[Mention] = []
    lead_from = 0
    for index, match in enumerate(matches):
        rest = text[match.end() :]
        trail = text[match.end() : matches[index + 1].start()] if index + 1 < len(matches) else rest
        lead = text[lead_from : match.start()]
        era = re.search(r"\b(bc|ad)\b", rest)
        before_christ = bool(match["minus"]) or bool(era and era[1] == "bc" and not re.search(r"\bad *$", lead))
        mention = _read(match, lead, trail, found[-1] if found else None, before_christ, rest)
        if mention and mention.stated.first <= date.today().year:
            found.append(mention)
            lead_from = match.end()
    return found


def covering(found: list[Mention]) -> Years | None:
    """The years that the mentions leave possible."""
    ranges = []
    for mention in found:
        first, last = mention.stated
        # In "c. 1830–40" both ends are uncertain.
        about = mention.about or (found[0].about and bool(_SHORT_FORM_LINK.fullmatch(mention.lead)))
        margin = CIRCA if about and mention.kind != "century" else 0
        # "after 1500, before 1510" is closed at both ends.
        earlier = OPEN_END if mention.before and mention is found[0] else 0 if mention.after else margin
        later = OPEN_END if mention.after and mention is found[-1] else 0 if mention.before else margin
        ranges.append(Years(first - earlier, last + later))
    return span(ranges)


@lru_cache(maxsize=65536)
def read_date(text: str) -> Years | None:
    return covering(mentions(text))


def states_no_date(text: str) -> bool:
    """True of "n.d.", "-" and 0, which need no warning."""
    return not re.search(r"[1-9]|centur", text) or bool(re.fullmatch(r"9999(\.0)?", text.strip()))


def _plain(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        return ""
    text = "".join(letter for letter in unicodedata.normalize("NFKC", text) if unicodedata.category(letter) != "Cf")
    text = " ".join(text.lower().replace("_", " ").split())
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return " ".join(_ROMAN_CENTURY.sub(lambda match: f"{_ROMAN.index(match[1]) + 1}th", text).split())


def _read(
    match: re.Match[str], lead: str, trail: str, previous: Mention | None, before_christ: bool, rest: str
) -> Mention | None:
    if match["century"]:
        number = int(match["century"])
        first = -100 * number if before_christ else 100 * (number - 1)
        return Mention("century", _part(first, 100, lead), lead, trail)
    digits = match["decade"] or match["year"]
    number = int(digits)
    follows = previous if previous and previous.kind != "century" and _SHORT_FORM_LINK.fullmatch(lead) else None
    if follows and not before_christ and len(digits) < len(str(follows.stated.first)) and follows.stated.first >= 100:
        return _short_form(
            Mention("decade" if match["decade"] else "year", Years(number, number), lead, trail), digits, follows
        )
    ancient = before_christ or re.search(r"\bad\b", lead + rest) or (previous and previous.stated.first < 100)
    if number == 0 or (number < 100 and not (ancient or re.match(r" ?- ?(?:c\. ?)?\d{3}\b", rest))):
        return None
    if match["year"]:
        return Mention("year", Years(-number, -number) if before_christ else Years(number, number), lead, trail)
    # "1800s" may mean the decade or the century; the century holds both.
    length = 100 if number % 100 == 0 and number < 2000 and not follows else 10
    first = 1 - number - length if before_christ else number
    return Mention("century" if length == 100 else "decade", _part(first, length, lead), lead, trail)


def _short_form(mention: Mention, digits: str, previous: Mention) -> Mention | None:
    """The second half of "1503–06" or "1870s–90s"."""
    base, step = previous.stated.first, 10 ** len(digits)
    year = base - base % step + int(digits)
    if year < base:
        year += step
        if int(digits) <= 12 and year - base > 10:  # "1889-06" is June
            return None
    return replace(mention, stated=Years(year, year + 9 * (mention.kind == "decade")))


def _part(first: int, length: int, lead: str) -> Years:
    """The share of a decade or century that words like "late" or "second half" name."""
    lead = re.split(r"[,;:]", lead)[-1]
    shares = [((match.lastindex or 1) - 1, 3) for match in _THIRD.finditer(lead)]
    if fraction := _FRACTION.search(lead):
        parts = {"half": 2, "third": 3, "quarter": 4}[fraction[3]]
        shares = [(_ORDINALS[word] % parts, parts) for word in fraction.groups()[:2] if word in _ORDINALS]
    ranges = (Years(first + length * at // of, first + -(-length * (at + 1) // of) - 1) for at, of in shares)
    return span(ranges) or Years(first, first + length - 1)
