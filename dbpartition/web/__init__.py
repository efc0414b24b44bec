"""The editor's page, and its home on this computer: a local server, a work file and a second process."""
