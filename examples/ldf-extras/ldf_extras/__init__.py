"""An example ldf plugin. pyproject.toml gives each class its name."""
