"""From whatever container the user has to checked rows of numbers."""
