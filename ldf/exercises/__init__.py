"""Questions with clean numbers, each answered by the code that answers any other."""

from .setting import KINDS

__all__ = ["KINDS"]
