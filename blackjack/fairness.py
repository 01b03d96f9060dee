"""How a round's seed follows from commitments made before the bet. See docs/fairness.md."""

import hashlib
import hmac
from collections.abc import Iterable


def commitment(server_seed: bytes) -> bytes:
    return hashlib.sha256(server_seed).digest()


def hand_key(server_seed: bytes, phrase: str, counter: int) -> bytes:
    return hmac.digest(server_seed, f"{phrase}:{counter}".encode(), "sha256")


def round_seed(hand_keys: Iterable[bytes]) -> bytes:
    return hashlib.sha256(b"".join(hand_keys)).digest()
