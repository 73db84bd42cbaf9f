"""What `export` can write. Each module has `build(arguments)`, which returns the file's content."""
