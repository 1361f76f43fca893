"""Deciding which descriptions of artists, across all files, are of one person."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from artlineage.ingest.names import best_spelling, name_key, natural, resemble
from artlineage.ingest.notes import Notes
from artlineage.ingest.records import Maker, Source
from artlineage.model.holdings import Person
from artlineage.model.periods import Life, Years, could_be_alive, lives_conflict

# A list of artists corrects a catalog's dates by up to this much; beyond it, it describes a namesake.
_CORRECTION = 15


@dataclass(eq=False)
class Individual:
    """Descriptions of one person, the most trusted first."""

    makers: list[Maker] = field(default_factory=list)
    listed: list[Maker] = field(default_factory=list)
    life: Life = field(default_factory=Life)
    artist_ids: dict[int, str | None] = field(default_factory=dict)
    """By the number of each source that describes the person."""
    paintings: set[str] = field(default_factory=set)

    @property
    def keys(self) -> set[str]:
        return {name_key(name) for maker in self.makers for name in (maker.name, *maker.aliases)}

    @property
    def name(self) -> str:
        first = name_key(self.makers[0].name)
        return best_spelling(maker.name for maker in self.makers if name_key(maker.name) == first)

    def first(self, attribute: str) -> str | None:
        return next(filter(None, (getattr(maker, attribute) for maker in self.makers)), None)

    def person(self, id: str) -> Person:
        names = {name_key(name): natural(name) for maker in self.makers for name in (maker.name, *maker.aliases)}
        aliases = sorted(name for key, name in names.items() if key != name_key(self.name))
        return Person(
            id, self.name, self.life, self.first("dates"), aliases, self.first("wikidata"), self.first("ulan")
        )


class Census:
    def __init__(self, sources: Sequence[Source], notes: Notes) -> None:
        self.notes = notes
        self.individuals: list[Individual] = []
        self._by_name: dict[str, list[Individual]] = defaultdict(list)
        self._by_identifier: dict[Hashable, Individual] = {}
        self._candidates: dict[tuple[int, Maker], list[Individual]] = {}
        self._undecided: dict[tuple[str, str | None], Individual] = {}

        # The newest list of artists has the last word, so it speaks first.
        listed = [(number, maker) for number, source in reversed(list(enumerate(sources))) for maker in source.artists]
        for number, maker in sorted(listed, key=lambda each: (not each[1].aliases, not each[1].life)):
            found = self._matches(number, maker)
            self._describe(found[0] if len(found) == 1 else self._new(), number, maker).listed.append(maker)
        credited = dict.fromkeys(
            (number, maker)
            for number, source in enumerate(sources)
            for row in source.records
            for maker, _ in row.makers
        )
        variants = Counter((number, name_key(maker.name)) for number, maker in credited if maker.life)
        for number, maker in sorted(credited, key=lambda each: (not each[1].life, not each[1].artist_id)):
            found = self._matches(number, maker)
            if not found and variants[number, name_key(maker.name)] == 1:
                found = self._matches(number, maker, corrected=True)
            self._candidates[number, maker] = found = found or [self._new()]
            if len(found) == 1:
                self._describe(found[0], number, maker)

    def who(self, source: int, maker: Maker, years: Years | None) -> Individual:
        """Among namesakes, the work's date decides if it can."""
        found = self._candidates[source, maker]
        if len(found) > 1 and years:
            found = [each for each in found if any(could_be_alive(each.life, year) for year in years)]
        if len(found) == 1:
            return found[0]
        key = name_key(maker.name), maker.artist_id
        if key not in self._undecided:
            self._undecided[key] = self._new()
            self._undecided[key].makers.append(maker)
            message = "several artists have this name; works that say neither which nor when are kept apart"
            self.notes.warn(natural(maker.name), f"{message}. Give them life dates or an artist_id")
        return self._undecided[key]

    def _new(self) -> Individual:
        self.individuals.append(Individual())
        return self.individuals[-1]

    def _matches(self, source: int, maker: Maker, corrected: bool = False) -> list[Individual]:
        def fits(other: Individual) -> bool:
            pairs = [(maker.artist_id, other.artist_ids.get(source)), (maker.wikidata, other.first("wikidata"))]
            if any(mine and theirs and mine != theirs for mine, theirs in pairs):
                return False
            if corrected:
                return (
                    bool(other.listed)
                    and source in other.artist_ids
                    and not lives_conflict(maker.life, other.life, _CORRECTION)
                )
            return not lives_conflict(maker.life, other.life)

        for identifier in _identifiers(source, maker):
            same = self._by_identifier.get(identifier)
            # Users number each pair of namesakes 1 and 2, so an artist_id joins only names that are alike.
            if same and (resemble(maker.name, same.name) if identifier[0] == source else fits(same)):
                return [same]
        named = self._by_name.get(name_key(maker.name), [])
        numbered = [each for each in named if maker.artist_id and each.artist_ids.get(source) == maker.artist_id]
        found = numbered or list(filter(fits, named))
        return [each for each in found if source in each.artist_ids] or found

    def _describe(self, individual: Individual, source: int, maker: Maker) -> Individual:
        individual.makers.append(maker)
        individual.life = individual.life.filled_from(maker.life)
        individual.artist_ids[source] = individual.artist_ids.get(source) or maker.artist_id
        for key in {name_key(name) for name in (maker.name, *maker.aliases)}:
            if individual not in self._by_name[key]:
                self._by_name[key].append(individual)
        for identifier in _identifiers(source, maker):
            self._by_identifier.setdefault(identifier, individual)
        return individual


def _identifiers(source: int, maker: Maker) -> list[tuple[int | str, str]]:
    """An artist_id means something only within its own source."""
    scoped: list[tuple[int | str, str | None]] = [
        (source, maker.artist_id),
        ("wikidata", maker.wikidata),
        ("ulan", maker.ulan),
    ]
    return [(scope, value) for scope, value in scoped if value]
