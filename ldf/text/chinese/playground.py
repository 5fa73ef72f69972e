"""The playground."""

MESSAGES: dict[str, str] = {}
