import pytest
from redis import Redis

from tests.store.support import Clock
from tests.support.processes import free_port, redis_server
from whoasks.store import open_store
from whoasks.store.redis import RedisBackend
from whoasks.store.redis_url import parse
from whoasks.store.sheet_store import SheetStore
from whoasks.store.sqlite import SqliteBackend


@pytest.fixture(scope="session")
def shared_port(tmp_path_factory):
    port = free_port()
    with redis_server(tmp_path_factory.mktemp("redis"), port):
        yield port


@pytest.fixture
def server(shared_port):
    with Redis("127.0.0.1", shared_port, decode_responses=True) as client:
        client.flushall()
        yield client


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(params=["sqlite", "redis"])
def kind(request):
    return request.param


@pytest.fixture
async def backend(request, tmp_path, clock):
    """backend(kind, n) connects to the nth store of a kind, as one more replica would."""
    made = []

    def connect(kind, n=0):
        if kind == "sqlite":
            made.append(SqliteBackend(tmp_path / f"{n}.sqlite3", clock))
        else:
            request.getfixturevalue("server")
            port = request.getfixturevalue("shared_port")
            made.append(RedisBackend(parse(f"redis://127.0.0.1:{port}/{n}"), clock))
        return made[-1]

    yield connect
    for each in made:
        await each.close()


@pytest.fixture
def connect(backend):
    return lambda kind, n=0: SheetStore(backend(kind, n))


@pytest.fixture
def store(connect, kind):
    return connect(kind)


@pytest.fixture
async def opened(tmp_path):
    """opened(url) is `open_store`, on the real clock."""
    made = []

    def open_(url):
        made.append(open_store(url, tmp_path))
        return made[-1]

    yield open_
    for each in made:
        await each.close()
