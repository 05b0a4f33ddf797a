"""The building kit: the modules that `[city]` stacks into streets. See docs/city.md."""
