"""What the working of a decision says."""

MESSAGES: dict[str, str] = {}
