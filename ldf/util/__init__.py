"""Plumbing with no mathematics in it: option strings, wording, progress and parallel work."""
