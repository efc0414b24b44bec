"""The build of the web app, and its scripts. It is no part of the installed package."""
