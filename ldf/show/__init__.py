"""Views: summaries, worked solutions and pictures. Nothing here changes a result."""
