"""Finding an artist by a name that somebody typed."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from artlineage.ingest.credits import read_credits
from artlineage.ingest.lives import read_life
from artlineage.ingest.names import name_key, name_words, natural
from artlineage.model.errors import ArtlineageError
from artlineage.model.holdings import Person
from artlineage.model.periods import lives_conflict


def label(person: Person) -> str:
    life = person.life
    return f"{person.name} ({life.born or ''}–{life.died or ''})" if life.born or life.died else person.name


class Directory:
    def __init__(self, people: Iterable[Person]) -> None:
        self.by_id = {person.id: person for person in people}
        self.by_key: dict[str, list[Person]] = defaultdict(list)
        for person in self.by_id.values():
            for key in {name_key(name) for name in (person.name, *person.aliases)}:
                self.by_key[key].append(person)

    def named(self, text: str, preferred: Collection[str] = ()) -> list[Person]:
        """Those with this whole name or id. Dates in brackets after a name choose among namesakes."""
        if text in self.by_id:
            return [self.by_id[text]]
        credits = read_credits(text)
        if len(credits) != 1 or credits[0].attribution != "artist":
            return []
        life = read_life(credits[0].dates or "")
        found = [each for each in self.by_key.get(name_key(credits[0].name), []) if not lives_conflict(each.life, life)]
        return [each for each in found if each.id in preferred] or found

    def find(self, text: str) -> Person:
        """The one artist meant by a whole name, an id, or part of a name."""
        found = self.named(text.strip()) or self._containing(text)
        if len(found) == 1:
            return found[0]
        if found:
            listed = "; ".join(f"{label(person)} [{person.id}]" for person in sorted(found, key=label)[:20])
            raise ArtlineageError(f"'{text}' could be {len(found)} artists: {listed}. Give a full name or an id.")
        raise ArtlineageError(f"No artist is called '{text}'.{self.hint(text)}")

    def hint(self, text: str) -> str:
        spellings = {
            spelling: person.name
            for person in self.by_id.values()
            for spelling in (name_key(person.name), *name_words(person.name)[-1:])
        }
        close = dict.fromkeys(spellings[each] for each in get_close_matches(name_key(text), spellings, cutoff=0.75))
        return f" Did you mean {' or '.join(close)}?" if close else ""

    def _containing(self, text: str) -> list[Person]:
        words, key = set(name_words(natural(text))), name_key(text)
        spellings = [(each, name_words(name)) for each in self.by_id.values() for name in (each.name, *each.aliases)]
        whole = {each.id: each for each, have in spellings if words <= set(have)}
        partial = {each.id: each for each, have in spellings if key in "".join(have)}
        return list((whole or partial).values()) if key else []
