"""Derives reproducible random streams."""

import hashlib

import numpy as np


def create_random_state(*key: object) -> np.random.RandomState:
    """Return a stream seeded from `key`. NumPy keeps RandomState's stream, unlike Generator's, in every release."""
    digest = hashlib.sha256("/".join(map(str, key)).encode()).digest()
    return np.random.RandomState(np.frombuffer(digest, dtype="<u4"))
