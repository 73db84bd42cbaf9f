"""Every page with scripts: the assignment and practice, and the Python that answers them."""
