"""The step-through page."""

MESSAGES: dict[str, str] = {}
