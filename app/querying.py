"""Choosing a named query and filling in its parameters."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import Any

from artlineage.model.errors import ArtlineageError
from artlineage.queries import Query, named_queries

LIST_COLUMNS = ("name", "question", "parameters")


def list_queries() -> list[dict[str, str]]:
    return [
        {
            "name": query.name,
            "question": query.question,
            "parameters": " ".join(
                p.name if p.default is None else f"[{p.name}={p.default}]" for p in query.parameters
            ),
        }
        for query in named_queries().values()
    ]


def named_query(text: str) -> Query | None:
    """None if the text is Cypher, which is never a single word."""
    if not re.fullmatch(r"[\w.-]+", text):
        return None
    name = text.removesuffix(".cypher").replace("_", "-")
    if name not in named_queries():
        close = get_close_matches(name, named_queries(), 1)
        raise ArtlineageError(
            f"No query is called '{text}'. "
            + (f"Did you mean {close[0]}?" if close else "`artlineage query` lists them.")
        )
    return named_queries()[name]


def fill_parameters(query: Query, given: Mapping[str, Any], artist_id: Callable[[str], str]) -> dict[str, Any]:
    names = [parameter.name for parameter in query.parameters]
    if unknown := [name for name in given if name not in names]:
        raise ArtlineageError(
            f"'{query.name}' has no parameter '{unknown[0]}'. It takes: {', '.join(names) or 'none'}."
        )
    values: dict[str, Any] = {}
    for parameter in query.parameters:
        value = given.get(parameter.name, parameter.default)
        if value is None:
            raise ArtlineageError(f"'{query.name}' needs --param {parameter.name}=… ({parameter.meaning}).")
        if parameter.is_text:
            values[parameter.name] = artist_id(str(value)) if parameter.is_artist else str(value)
        elif re.fullmatch(r"-?\d{1,9}", str(value)):
            values[parameter.name] = int(value)
        else:
            raise ArtlineageError(f"'{parameter.name}' must be a whole number, not '{value}'.")
    return values
