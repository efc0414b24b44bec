"""The editor's document, history, actions and views. It needs no server, no files and no processes."""
