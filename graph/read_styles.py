"""Reading paintings with the style labels that people gave them."""

from typing import NamedTuple

from artlineage.graph.database import Runner, gather
from artlineage.graph.schema import KEY, OURS


class Labelled(NamedTuple):
    id: str
    vector_key: str
    picture: str
    file: str | None
    title: str | None
    artists: list[str]
    styles: list[str]
    """The catalog's, and the user's own. Never a predicted one."""
    is_picture: bool
    flags: list[str] | None


def read_labelled(runner: Runner) -> list[Labelled]:
    """In an order that depends on the pictures alone, so that folds are the same in every workspace."""
    rows = gather(
        runner,
        f"MATCH (p:Painting) WHERE p.{KEY} IS NOT NULL",
        f"""p.{KEY}, p.vectorKey, coalesce(p.duplicateOf, p.{KEY}), p.file, p.title,
        [(a:Artist)-[r:PAINTED]->(p) WHERE r.{OURS} | a.name],
        [(p)-[r:IN_STYLE]->(s:Style) WHERE coalesce(r.source, '') <> 'predicted' AND s.name IS :: STRING NOT NULL
            | s.name],
        p.isPicture, [] + p.flags""",
    )
    return sorted((Labelled(*row) for row in rows), key=lambda each: (each.vector_key, each.id))


def read_file(runner: Runner, painting: str) -> str | None:
    rows = gather(runner, f"MATCH (p:Painting {{{KEY}: $id}})", "p.file", id=painting)
    return rows[0][0] if rows else None
