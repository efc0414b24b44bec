"""The editor's home in a browser, under Pyodide. The scripts that start it are in ``app/static``."""
