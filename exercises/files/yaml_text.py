"""Writing YAML that every reader takes the same way."""

import json
import re

_SAFE = re.compile(r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)[A-Za-z][\w-]*")
_SAFE_LINE = re.compile(r"[\w(][\w(),+@*/. √-]*")
_PLAIN_DECIMAL = re.compile(r"-?\d{1,7}\.\d{0,7}[1-9]")


def yaml_flow(data: object) -> str:
    """Plain data on one line, quoted wherever any YAML reader might take text for something else."""
    if isinstance(data, dict):
        return "{" + ", ".join(f"{yaml_flow(key)}: {yaml_flow(value)}" for key, value in data.items()) + "}"
    if isinstance(data, list):
        return "[" + ", ".join(map(yaml_flow, data)) + "]"
    if isinstance(data, str) and (_SAFE.fullmatch(data) or _PLAIN_DECIMAL.fullmatch(data)):
        return data
    return str(data) if type(data) is int else json.dumps(data, ensure_ascii=False)


def line_value(text: str) -> str:
    """Text that has the rest of a line to itself, as a student would type it: `AB + C` needs no quotes there."""
    return text if _SAFE_LINE.fullmatch(text) and (" " in text or "(" in text or text.isalpha()) else yaml_flow(text)


def comment(text: str) -> str:
    return "# " + "".join(filter(str.isprintable, " ".join(text.split())))
