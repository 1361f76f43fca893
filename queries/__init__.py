"""Named Cypher queries. Each file opens with its question, then a line for each parameter:

// $name = default: what it means
"""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

_PARAMETER = re.compile(r"^// \$(\w+)(?: = (.+?))?: (.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Parameter:
    name: str
    default: Any
    """None if the parameter must be given."""
    meaning: str

    @property
    def is_artist(self) -> bool:
        return "artist's name or id" in self.meaning

    @property
    def is_text(self) -> bool:
        return self.meaning.endswith(" id")


@dataclass(frozen=True)
class Query:
    name: str
    question: str
    parameters: tuple[Parameter, ...]
    cypher: str

    def for_browser(self, values: dict[str, Any]) -> str:
        """The query with its values written in, to paste as one statement."""
        body = "".join(line for line in self.cypher.splitlines(keepends=True) if not _PARAMETER.match(line))
        return re.sub(r"\$(\w+)", lambda match: json.dumps(values[match[1]], ensure_ascii=False), body)


@cache
def named_queries() -> dict[str, Query]:
    queries = {}
    for path in sorted(Path(__file__).parent.glob("*.cypher")):
        cypher = path.read_text("utf-8")
        parameters = tuple(
            Parameter(name, json.loads(default) if default else None, meaning)
            for name, default, meaning in _PARAMETER.findall(cypher)
        )
        queries[path.stem] = Query(path.stem, cypher.partition("\n")[0].removeprefix("// "), parameters, cypher)
    return queries
