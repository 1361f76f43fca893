"""Text from anywhere stays text in a terminal, a spreadsheet or XML."""

import json
import re
from typing import Any

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


def harmless(text: str) -> str:
    """Control characters would be commands to a terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def inert(value: Any) -> Any:
    """A spreadsheet runs text that begins like a formula, unless an apostrophe comes first."""
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False, default=str)
    if not isinstance(value, str):
        return value
    return "'" + harmless(value) if value.lstrip().startswith(("=", "+", "-", "@")) else harmless(value)
