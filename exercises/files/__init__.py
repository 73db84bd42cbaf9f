"""What people type or save: YAML, numbers, tables, problems and answer files."""
