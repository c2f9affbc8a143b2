"""A limit on guesses at a token, which a guesser cannot turn against those who are already in.

Past the limit even the right token is refused, or the answer would still tell a guess's worth.
"""

import hashlib
import math
import time
from collections.abc import Callable, Hashable
from typing import NamedTuple

from whoasks.net.log import SparseLog


class Allowance(NamedTuple):
    at_once: int
    then_every: float  # seconds


PER_ADDRESS = Allowance(10, 6.0)
FOR_STRANGERS = Allowance(100, 1.0)  # shared by the addresses that have never had the token
REMEMBERED = 4096  # entries in each table


class TooManyGuesses(Exception):
    def __init__(self, seconds: float) -> None:
        self.seconds = math.ceil(seconds)
        super().__init__(f"Too many wrong tokens. Try again in {self.seconds} s.")


class Guesses:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._repaid_at: dict[Hashable, float] = {}  # by address; None stands for all strangers
        self._admitted: dict[Hashable, float] = {}  # addresses and holders
        self._wrong: dict[Hashable, float] = {}  # hashes of wrong values
        self._log = SparseLog()

    def check(self, given: bytes, is_right: bool, address: str, holder: Hashable) -> bool:
        """Returns `is_right`, or raises TooManyGuesses.

        `holder` is what a guesser at the same address does not share, such as a session or a
        connection. One that has been let in is not limited until it gives a wrong value.
        """
        now, hashed = self._clock(), hashlib.sha256(given).digest()
        # An old token or cookie that is sent again and again is one guess.
        if not given or hashed in self._wrong:
            return False
        allowances: dict[Hashable, Allowance] = {address: PER_ADDRESS}
        if address not in self._admitted:
            allowances[None] = FOR_STRANGERS
        if self._admitted.pop(holder, None) is None:
            wait = max(self._wait(who, each, now) for who, each in allowances.items())
            if wait > 0:
                self._log.warn("too many wrong tokens", f"the latest came from {address}")
                raise TooManyGuesses(wait)
        if is_right:
            _remember(self._admitted, address, now)
            self.admit(holder)
        else:
            _remember(self._wrong, hashed, now)
            for who, allowance in allowances.items():
                owed_from = max(now, self._repaid_at.get(who, now))
                _remember(self._repaid_at, who, owed_from + allowance.then_every)
        return is_right

    def admit(self, holder: Hashable) -> None:
        _remember(self._admitted, holder, self._clock())

    def _wait(self, who: Hashable, allowance: Allowance, now: float) -> float:
        owed = self._repaid_at.get(who, now) - now
        return owed - (allowance.at_once - 1) * allowance.then_every


def _remember(table: dict[Hashable, float], key: Hashable, value: float) -> None:
    """A full table forgets the entry that was set longest ago."""
    table.pop(key, None)
    table[key] = value
    if len(table) > REMEMBERED:
        del table[next(iter(table))]
