"""The instructor's own decisions, which outlast every regrade."""
