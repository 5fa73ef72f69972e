"""A fitted model: deciding with it, printing it, its file, and its export as source code."""
