"""The pipe between a replica's two processes. messages.py lists what crosses it.

It is a socket pair with no address, so nothing else can connect, and pickle is safe to use.
Messages arrive in the order in which they were sent, and sending one never waits.
"""

import asyncio
import pickle
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from typing import Any, Generic, Self, TypeVar

from whoasks.net.log import SparseLog, place_of

T = TypeVar("T")

_LENGTH = 4  # bytes before each message
_TOLD, _ASKED, _ANSWERED, _FAILED = range(4)


class Question(Generic[T]):
    """A message that is answered with a T."""


class NoAnswer(Exception):
    """The other process has gone, or failed to answer."""


class Link:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer
        self._numbers = count()
        self._awaited: dict[int, asyncio.Future[Any]] = {}
        self._answering: set[asyncio.Task[None]] = set()
        self._log = SparseLog()

    @classmethod
    async def over(cls, sock: socket.socket) -> Self:
        return cls(*await asyncio.open_connection(sock=sock, limit=2**20))

    @property
    def bytes_unsent(self) -> int:
        return self._writer.transport.get_write_buffer_size()

    @property
    def open_questions(self) -> int:
        return len(self._awaited)

    def tell(self, message: object) -> None:
        self._write(_TOLD, 0, message)

    async def ask(self, question: Question[T]) -> T:
        """`listen` must be running. Raises NoAnswer."""
        if self._writer.is_closing():
            raise NoAnswer
        number = next(self._numbers)
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._awaited[number] = answer
        try:
            self._write(_ASKED, number, question)
            return await answer
        finally:
            del self._awaited[number]

    async def first_message(self) -> Any:
        """For use before `listen`."""
        return (await self._read())[2]

    async def listen(
        self, on_message: Callable[[Any], None], on_question: Callable[[Any], Awaitable[object]]
    ) -> None:
        """Returns when the other end closes."""
        try:
            with suppress(asyncio.IncompleteReadError, ConnectionError):
                while True:
                    kind, number, message = await self._read()
                    if kind == _TOLD:
                        on_message(message)
                    elif kind == _ASKED:
                        task = asyncio.create_task(self._answer(number, on_question, message))
                        self._answering.add(task)
                        task.add_done_callback(self._answering.discard)
                    elif (answer := self._awaited.get(number)) and not answer.done():
                        if kind == _ANSWERED:
                            answer.set_result(message)
                        else:
                            answer.set_exception(NoAnswer())
        finally:
            self.abort()

    async def close(self) -> None:
        """Send what is left, and then close."""
        self._writer.close()
        with suppress(ConnectionError):
            await self._writer.wait_closed()

    def abort(self) -> None:
        self._writer.transport.abort()
        for task in self._answering:
            task.cancel()
        for answer in self._awaited.values():
            if not answer.done():
                answer.set_exception(NoAnswer())

    async def _answer(
        self, number: int, on_question: Callable[[Any], Awaitable[object]], question: object
    ) -> None:
        try:
            self._write(_ANSWERED, number, await on_question(question))
        except Exception as error:
            self._log.warn(f"could not answer a {type(question).__name__}", place_of(error))
            self._write(_FAILED, number, None)

    def _write(self, kind: int, number: int, message: object) -> None:
        if not self._writer.is_closing():
            data = pickle.dumps((kind, number, message), pickle.HIGHEST_PROTOCOL)
            self._writer.write(len(data).to_bytes(_LENGTH) + data)

    async def _read(self) -> Any:
        length = int.from_bytes(await self._reader.readexactly(_LENGTH))
        return pickle.loads(await self._reader.readexactly(length))
