"""The labels of figures."""

MESSAGES: dict[str, str] = {}
