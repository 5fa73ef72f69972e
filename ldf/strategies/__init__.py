"""Ways to tell many classes apart with linear discriminants, one a file."""
