"""What a student is told: the wording, what may be shown, the page and the JSON."""
