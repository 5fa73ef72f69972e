"""A model as a file: JSON to be loaded again, or source code to be run elsewhere."""
