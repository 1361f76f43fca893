"""The user's own judgements. The edges are theirs, so no ingest or ranking touches them."""

from typing import Any

from artlineage.graph.database import Runner, fetch
from artlineage.graph.schema import KEY
from artlineage.model.errors import ArtlineageError

VERDICTS = ("confirmed", "rejected")
VERDICT_COLUMNS = ("artist", "influenced_by", "verdict", "note", "at", "artist_id", "influenced_by_id")
LONGEST_NOTE = 10_000
_ENDS = f"MATCH (a:Artist {{{KEY}: $artist}}), (b:Artist {{{KEY}: $source}})"
# Verdicts written by hand in Cypher may be spelled 'Confirm' or 'reject'.
SPELLED = """CASE left(toLower(toStringOrNull(v.verdict)), 6) WHEN 'confir' THEN 'confirmed'
    WHEN 'reject' THEN 'rejected' END"""


def write_verdict(runner: Runner, artist: str, source: str, verdict: str | None, note: str | None) -> None:
    """No verdict withdraws the pair's. No note keeps the one that is there, and an empty note removes it."""
    if artist == source:
        raise ArtlineageError("A verdict is about two different artists.")
    if verdict not in (*VERDICTS, None):
        raise ArtlineageError(f"A verdict is 'confirmed' or 'rejected', not '{verdict}'.")
    if note and len(note) > LONGEST_NOTE:
        raise ArtlineageError(f"A note can have at most {LONGEST_NOTE:,} characters.")
    if verdict is None:
        fetch(runner, f"{_ENDS} MATCH (a)-[v:REVIEWED]->(b) DELETE v", artist=artist, source=source)
        return
    cypher = f"""{_ENDS} MERGE (a)-[v:REVIEWED]->(b)
        SET v.verdict = $verdict, v.at = datetime(), v.note = nullIf(coalesce($note, v.note), '') RETURN 1"""
    text = note and note.strip().replace("\r\n", "\n").encode(errors="replace").decode()
    if not fetch(runner, cypher, artist=artist, source=source, verdict=verdict, note=text):
        raise ArtlineageError("One of those artists is no longer in the collection.")


def read_verdicts(runner: Runner) -> list[dict[str, Any]]:
    """The latest first."""
    cypher = f"""MATCH (a:Artist)-[v:REVIEWED]->(b:Artist) WHERE a.{KEY} IS NOT NULL AND b.{KEY} IS NOT NULL
        RETURN a.name AS artist, b.name AS influenced_by, {SPELLED} AS verdict, toStringOrNull(v.note) AS note,
               toStringOrNull(v.at) AS at, a.{KEY} AS artist_id, b.{KEY} AS influenced_by_id
        ORDER BY coalesce(at, '') DESC, artist, influenced_by"""
    return [row.data() for row in fetch(runner, cypher)]
