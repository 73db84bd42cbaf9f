"""From the text that a student typed to what they wrote, with line numbers. Nothing here knows the answer."""
