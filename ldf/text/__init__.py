"""Text in and out: numbers and wording, documents, formulas, option strings, and writing a file."""
