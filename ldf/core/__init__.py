"""From checked rows to a fitted model: what `fit`, `partial_fit` and `trace` have in common."""
