"""What marking says."""

MESSAGES: dict[str, str] = {}
