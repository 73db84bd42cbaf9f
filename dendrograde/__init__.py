"""The doors: command line, web page and Python API."""

__version__ = "0.1.0"
