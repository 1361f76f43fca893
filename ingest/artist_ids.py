"""Artists keep their ids from one ingest to the next, because users' verdicts and notes hang on them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count

from artlineage.ingest.identity import Individual
from artlineage.ingest.names import resemble, slug
from artlineage.model.periods import Life, lives_conflict


@dataclass
class Known:
    """An artist as last stored. One who has left the collection has no paintings."""

    name: str
    keys: list[str]
    life: Life
    paintings: list[str]


def assign_ids(
    individuals: Sequence[Individual], known: Mapping[str, Known]
) -> tuple[dict[Individual, str], dict[str, str]]:
    """Each individual's id, and for each id that was absorbed, the id that absorbed it."""
    ids: dict[Individual, str] = {}
    merged: dict[str, str] = {}
    claimed: set[str] = set()
    for old, individual in _claims(individuals, known):
        if old not in claimed:
            if individual not in ids:
                ids[individual] = old
            elif known[old].paintings and individual.paintings.issuperset(known[old].paintings):
                merged[old] = ids[individual]
            else:
                continue
            claimed.add(old)
    taken = set(known)
    namesakes = Counter(slug(individual.name) for individual in individuals)
    for individual in individuals:
        if individual not in ids:
            base = slug(individual.name)
            # Namesakes do not get the bare name, which would read as a choice between them.
            plain = [base] if namesakes[base] == 1 else []
            dated = [f"{base}-{individual.life.born}"] if individual.life.born else []
            spellings = chain(plain, dated, (f"{base}-{number}" for number in count(1)))
            ids[individual] = next(each for each in spellings if each not in taken)
            taken.add(ids[individual])
    return ids, merged


def _claims(individuals: Sequence[Individual], known: Mapping[str, Known]) -> list[tuple[str, Individual]]:
    """Which individual may continue which stored artist, the strongest claims first."""
    by_key, by_painting = defaultdict(list), defaultdict(list)
    for old, artist in known.items():
        for key in artist.keys:
            by_key[key].append(old)
        for painting in artist.paintings:
            by_painting[painting].append(old)
    claims = []
    for individual in individuals:
        shared = Counter(old for painting in individual.paintings for old in by_painting.get(painting, []))
        named = {old for key in individual.keys for old in by_key.get(key, [])}
        for old in sorted(named | set(shared)):
            artist, agrees = known[old], not lives_conflict(individual.life, known[old].life)
            if old in named:
                continues = shared[old] > 0 or agrees
            else:
                # One painting under a quite different name has been reattributed; a whole oeuvre has been renamed.
                renamed = resemble(artist.name, individual.name) or (shared[old] > 1 and not named)
                continues = agrees and shared[old] == len(artist.paintings) and renamed
            if continues:
                claims.append(((old in named, shared[old]), old, individual))
    return [(old, individual) for _, old, individual in sorted(claims, key=lambda claim: claim[0], reverse=True)]
