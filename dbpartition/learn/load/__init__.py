"""Policy zips: writing them, and reading them with or without trust."""
