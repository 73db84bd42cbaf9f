"""The path that a student's steps amount to, with skipped and impossible ones repaired. Nothing is marked here."""
