"""From a config and a roster to an issued set on disk."""
