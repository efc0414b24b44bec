"""The editor's work as it is written down: in a work file, in the browser, or in a copy."""
