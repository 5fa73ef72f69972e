"""The working that each built-in solver puts on its sheet. No answer is decided here."""
