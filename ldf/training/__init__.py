"""From checked rows to a model. `pipeline.train` is the way in."""
