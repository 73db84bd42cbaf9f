"""What `export` can write. The module of each target has `build(arguments)`, which returns the file's content."""
