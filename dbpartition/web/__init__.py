"""The editor's home on this computer: a local server, its page, a work file and a worker."""
