"""Exact numbers, metrics, linkage rules, divisive rules and trees. No input or output."""
