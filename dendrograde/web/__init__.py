"""The answer page with checking, served for practice."""
