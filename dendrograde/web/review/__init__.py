"""The instructor's review desk. Its scripts are in `assets/review`."""
