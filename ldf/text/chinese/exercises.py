"""What an exercise asks."""

MESSAGES: dict[str, str] = {}
