"""From a name or an object to a part: the registry, a part's options, and its traits."""
