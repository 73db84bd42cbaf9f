"""Read an answer, mark it, explain it, run a class, talk to an LMS."""
