"""The door: lists, arrays, DataFrames and files come in, and checked rows of numbers go on."""
