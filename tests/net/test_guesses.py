import itertools

import pytest

from whoasks.net.guesses import Guesses, TooManyGuesses


class Door:
    def __init__(self):
        self.now, self.numbers = 0.0, itertools.count()
        self.guesses = Guesses(lambda: self.now)

    def knock(self, address, token=None, connection=None):
        """With a new wrong token on a new connection by default. None if it was not looked at."""
        n = next(self.numbers)
        given = token or b"guess %d" % n
        try:
            return self.guesses.check(given, given == b"right", address, connection or n)
        except TooManyGuesses:
            return None

    def answered(self, addresses):
        return sum(self.knock(address) is not None for address in addresses)


@pytest.fixture
def door():
    return Door()


def test_one_address_gets_ten_guesses_and_then_ten_a_minute(door):
    assert door.answered(["a"] * 50) == 10
    assert (door.knock("a", b"right"), door.knock("b", b"right")) == (None, True)
    door.now += 30
    assert door.answered(["a"] * 50) == 5
    door.now += 6
    assert door.knock("a", b"right")


def test_many_addresses_share_a_limit_that_spares_those_who_had_the_token(door):
    door.knock("operator", b"right")
    assert door.answered(map(str, range(10_000))) == 100
    assert door.knock("operator", b"right")


def test_an_old_token_that_keeps_coming_locks_nobody_out(door):
    assert {door.knock("a", b"old") for _ in range(500)} == {False}
    assert door.knock("a", b"right")


def test_a_connection_that_was_let_in_stays_in_but_is_no_way_around_the_limit(door):
    door.knock("proxy", b"right", "pooled")
    door.answered(["proxy"] * 50)
    assert door.knock("proxy", b"right", "pooled")
    assert [door.knock("proxy", connection="pooled") for _ in range(3)] == [False, None, None]
