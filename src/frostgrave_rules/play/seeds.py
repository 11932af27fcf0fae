"""The many seeds that come from one."""

from hashlib import sha256

from frostgrave_rules.chance.dice import checked_seed


def derived(seed: int, purpose: str) -> int:
    """A seed for one purpose, so that a change of bot alters neither the table nor the run of the dice."""
    return int.from_bytes(sha256(f"{checked_seed(seed)} {purpose}".encode()).digest()[:8], "big")


def job_seed(seed: int, number: int) -> int:
    # 48 bits, so that any reader of JSON keeps every digit.
    return derived(seed, f"job {number}") >> 16
