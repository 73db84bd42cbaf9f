"""Short fingerprints, to tell whether something has changed since the last run."""

import hashlib


def digest_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
