"""Asking authorities about a set of artists or styles, and keeping the answers beside the user's decisions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from artlineage.ingest.links import SCHEMES, Candidate, Link, Links, resolve
from artlineage.link.entries import Authority, Entry, identifier_in, page_of
from artlineage.link.evidence import Weigh
from artlineage.link.matcher import match
from artlineage.model.errors import ArtlineageError

DOUBT_COLUMNS = (
    *("kind", "id", "name", "authority", "candidate", "label", "description"),
    *("born", "died", "url", "score", "reason"),
)
STATE_COLUMNS = (
    *("kind", "id", "name", "status", "wikidata", "ulan", "aat", "authority", "record", "label"),
    *("born", "died", "score", "reason"),
)

Findings = dict[str, Link | None]
"""By subject. None says that the authority was asked, and has nothing."""


@dataclass
class Linker:
    kind: str
    subjects: Sequence[Entry]
    """As the user describes them."""
    links: dict[str, Links]
    weigh: Weigh

    def ask(self, authority: Authority) -> Findings:
        """Changes nothing, so that an outage on the way costs nothing."""
        asked = []
        for subject in self.subjects:
            links = self.links.get(subject.id, {})
            own = links.get(authority.name)
            if own and own.status == "settled" and not (own.chosen and authority.name in SCHEMES):
                continue
            # An earlier match must not count as evidence for itself.
            others = {name: link for name, link in links.items() if name != authority.name or link.status == "settled"}
            asked.append(replace(subject, identifiers=resolve(subject.identifiers, subject.life, others)[0]))
        found = match(asked, authority, self.weigh)
        findings: Findings = {}
        for subject in asked:
            link, own = found.get(subject.id), self.links.get(subject.id, {}).get(authority.name)
            if own and own.status == "settled" and own.chosen:
                link = replace(own, chosen=link.chosen) if link else own
            findings[subject.id] = link and replace(link, basis=subject.life)
        return findings

    def keep(self, authority: str, findings: Findings) -> None:
        """What the user has settled in the meantime stays."""
        for id, link in findings.items():
            links = self.links.setdefault(id, {})
            own = links.get(authority)
            if own and own.status == "settled":
                if link and link.chosen and _choice(own, authority) == _choice(link, authority):
                    own.chosen, own.basis = link.chosen, link.basis
            elif link:
                links[authority] = link
            else:
                links.pop(authority, None)
            if not links:
                del self.links[id]

    def settle(self, subject: Entry, candidate: str | None, authority: str | None = None) -> None:
        links = self.links.setdefault(subject.id, {})
        if candidate is None:
            doubted = [authority] if authority else list(self._open(subject))
            if not doubted or not links.keys() >= set(doubted):
                raise ArtlineageError(
                    f"{subject.names[0]} has no doubtful link. To undo a link, name its authority: "
                    f"{', '.join(links) or 'there is none'}."
                )
            for name in doubted:
                links[name] = Link("settled", None, _candidates(links[name]))
            return
        name, chosen = self._candidate(subject, candidate.strip(), authority)
        for scheme, id in subject.identifiers.items():
            if (name == scheme or name not in SCHEMES) and chosen.identifiers.get(scheme, id) != id:
                raise ArtlineageError(f"{subject.names[0]} has the {scheme} id {id} in your own data. Change it there.")
        passed_over = [each for each in _candidates(links[name]) if each.id != chosen.id] if name in links else []
        links[name] = Link("settled", chosen, passed_over, subject.life)

    def reopen(self, subject: Entry) -> None:
        links = self.links.get(subject.id, {})
        if not (settled := [name for name, link in links.items() if link.status == "settled"]):
            raise ArtlineageError(f"Nothing has been settled for {subject.names[0]}.")
        for name in settled:
            links[name] = Link("doubtful", others=_candidates(links[name]))

    def doubts(self) -> Iterator[dict[str, Any]]:
        for subject in self.subjects:
            for authority, link in self._open(subject).items():
                for each in link.others:
                    about = {"candidate": each.id, "description": each.description, "url": page_of(each.identifiers)}
                    yield self._row(subject, authority, each) | about

    def states(self) -> Iterator[dict[str, Any]]:
        """One row for each subject, with its most trusted record, or else its candidates."""
        for subject in self.subjects:
            links = self.links.get(subject.id, {})
            identifiers, held = resolve(subject.identifiers, subject.life, links)
            row = self._row(subject, None, None) | {"status": "given" if identifiers else "unlinked"}
            if held:
                authority, record = next(iter(held.items()))
                status = "settled" if links[authority].status == "settled" else "linked"
                row = self._row(subject, authority, record) | {"status": status, "record": record.id}
            elif doubts := self._open(subject):
                authority, link = next(iter(doubts.items()))
                listed = " or ".join(f"{each.id} {each.label} ({each.reason})" for each in link.others)
                row |= {"status": "doubtful", "authority": authority, "reason": listed}
            elif any(link.status == "settled" for link in links.values()):
                row["status"] = "settled"
            yield row | identifiers

    def _open(self, subject: Entry) -> Links:
        """A doubt is closed once that identifier is known from elsewhere."""
        links = self.links.get(subject.id, {})
        identifiers, _ = resolve(subject.identifiers, subject.life, links)
        return {name: link for name, link in links.items() if link.status == "doubtful" and name not in identifiers}

    def _candidate(self, subject: Entry, text: str, authority: str | None) -> tuple[str, Candidate]:
        schemes = ("wikidata", "ulan" if self.kind == "artist" else "aat")
        typed = {
            scheme: id for scheme in schemes if (id := identifier_in(text, scheme)) and authority in (None, scheme)
        }
        listed = {
            name: each
            for name, link in self.links[subject.id].items()
            for each in _candidates(link)
            if each.id == typed.get(name, text) and authority in (None, name)
        }
        found = listed or {name: typed_candidate(name, id) for name, id in typed.items()}
        if len(found) > 1:
            raise ArtlineageError(f"'{text}' is a candidate in {' and '.join(found)}. Name the authority.")
        if not found:
            kinds = " or ".join(schemes)
            raise ArtlineageError(f"'{text}' is neither a candidate for {subject.names[0]} nor a {kinds} id.")
        return found.popitem()

    def _row(self, subject: Entry, authority: str | None, record: Candidate | None) -> dict[str, Any]:
        id = subject.id if self.kind == "artist" else subject.names[0]  # In the graph a style is known by its name.
        row: dict[str, Any] = {"kind": self.kind, "id": id, "name": subject.names[0]}
        if record:
            row |= {"authority": authority, "label": record.label, "born": record.life.born, "died": record.life.died}
            row |= {"score": record.score, "reason": record.reason}
        return row


def typed_candidate(scheme: str, id: str) -> Candidate:
    """Its dates and statements arrive with the next `link`."""
    return Candidate(id, id, identifiers={scheme: id}, reason="your choice")


def _candidates(link: Link) -> list[Candidate]:
    return [link.chosen, *link.others] if link.chosen else link.others


def _choice(link: Link, scheme: str) -> str | None:
    return link.chosen.identifiers.get(scheme, link.chosen.id) if link.chosen else None
