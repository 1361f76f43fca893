"""Choosing among an authority's records. A wrong link is worse than none, so a close call goes to the user."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from artlineage.ingest.links import Candidate, Link
from artlineage.link.entries import Authority, Entry
from artlineage.link.evidence import Point, Weigh

TO_LINK = 8
TO_DOUBT = 4.5
MARGIN = 2.5
_MOST_CANDIDATES = 8


def match(subjects: Sequence[Entry], authority: Authority, weigh: Weigh) -> dict[str, Link]:
    """By subject. Those for whom the authority has nothing are left out."""
    known = authority.identified(subjects)
    links = {id: Link("given", record.candidate(reason="same identifier")) for id, record in known.items()}
    sought = [each for each in subjects if each.id not in known and authority.name not in each.identifiers]
    found = authority.search(sought)
    for subject in sought:
        if link := _decide(ranked(subject, found.get(subject.id, ()), weigh)):
            links[subject.id] = link
    _one_subject_each(links, {subject.id: subject.names[0] for subject in subjects})
    return links


def ranked(subject: Entry, records: Sequence[Entry], weigh: Weigh) -> list[Candidate]:
    """Those worth a look, best first."""
    candidates = []
    for record in {each.id: each for each in records}.values():
        if not (points := weigh(subject, record)):
            continue
        if any(record.identifiers.get(scheme, id) != id for scheme, id in subject.identifiers.items()):
            excess = max(0, sum(point.value for point in points) - TO_LINK + 1)
            points.append(Point(-excess, "has another identifier"))
        if (score := round(sum(point.value for point in points), 1)) >= TO_DOUBT:
            candidates.append(record.candidate(score, "; ".join(point.reason for point in points)))
    return sorted(candidates, key=lambda each: (-_score(each), -len(each.identifiers), each.id))


def _decide(candidates: list[Candidate]) -> Link | None:
    if not candidates:
        return None
    best = candidates[0]
    # Tables list some people twice.
    rivals = [each for each in candidates[1:] if not each.identifiers.items() & best.identifiers.items()]
    if _score(best) >= TO_LINK and all(_score(best) - _score(rival) >= MARGIN for rival in rivals):
        return Link("matched", best)
    return Link("doubtful", others=candidates[:_MOST_CANDIDATES])


def _one_subject_each(links: dict[str, Link], names: Mapping[str, str]) -> None:
    claims: dict[str, dict[str, Candidate]] = defaultdict(dict)
    for id, link in links.items():
        if link.chosen:
            claims[link.chosen.id][id] = link.chosen
    for claimants in claims.values():
        for id, claim in claimants.items():
            rival = next(
                (other for other in claimants if other != id and _score(claim) - _score(claimants[other]) < MARGIN),
                None,
            )
            if rival is not None and links[id].status == "matched":
                links[id] = Link(
                    "doubtful", others=[replace(claim, reason=f"{claim.reason}; also fits {names[rival]}")]
                )


def _score(candidate: Candidate) -> float:
    """A record that was found by its identifier needs none."""
    return float("inf") if candidate.score is None else candidate.score
