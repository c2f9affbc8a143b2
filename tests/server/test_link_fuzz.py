"""The pipe between the two processes, when its bytes come in any pieces and stop anywhere."""

import asyncio
import socket
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.damage import fuzzed
from whoasks.server.link import Link, NoAnswer
from whoasks.server.messages import Scrape


async def on_the_wire(messages):
    """The bytes of each message."""
    ours, theirs = socket.socketpair()
    link, sent = await Link.over(ours), []
    with theirs:
        for message in messages:
            link.tell(message)
            sent.append(theirs.recv(2**16))
        await link.close()
    return sent


@fuzzed
@given(st.lists(st.binary() | st.text(st.characters()) | st.none(), max_size=5), st.data())
async def test_whole_messages_arrive_in_order_and_no_question_waits_for_ever(messages, data):
    sent = await on_the_wire(messages)
    stream = b"".join(sent)
    cuts = sorted(data.draw(st.lists(st.integers(0, len(stream)), min_size=1, max_size=4)))
    ours, theirs = socket.socketpair()
    link, received = await Link.over(ours), []
    asking = asyncio.create_task(link.ask(Scrape()))
    listening = asyncio.create_task(link.listen(received.append, None))
    with theirs:
        for start, end in pairwise([0, *cuts]):
            theirs.sendall(stream[start:end])
            await asyncio.sleep(0)
        theirs.shutdown(socket.SHUT_WR)
        await listening
    whole = [each for n, each in enumerate(messages, 1) if sum(map(len, sent[:n])) <= cuts[-1]]
    assert received == whole
    with pytest.raises(NoAnswer):
        await asking
    assert link.open_questions == 0
