"""The file is deleted, replaced, made read-only or damaged."""

import os
import shutil
import stat
import tempfile
from collections import Counter
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import pytest
from structlog.testing import capture_logs

from tests.cli.test_backup import run, use
from tests.store.support import AGE, everything, histories, probe, record
from whoasks.store import FILE_NAME, open_store
from whoasks.store.protocol import Evidence, StoreDown
from whoasks.vocabulary import UserError

SERIES = [AGE._replace(model=f"model {n}") for n in range(200)]
PAGE = 4096


@asynccontextmanager
async def at(folder):
    store = open_store(None, folder)
    try:
        yield store
    finally:
        await store.close()


@pytest.mark.parametrize("gone", ["*", FILE_NAME, "*-wal", "the directory"])
async def test_a_store_that_is_deleted_in_use_is_written_again_whole(tmp_path, gone):
    data = tmp_path / "data"
    async with at(data) as running:
        await running.record(probe(yn=1))
        for path in data.glob(gone):
            path.unlink()
        if gone == "the directory":
            shutil.rmtree(data)
        with capture_logs() as lines:
            await running.record(probe(nn=1))
            await running.record(probe(nn=1))
        assert ["deleted" in line["event"] for line in lines] == [True]
        shutil.copytree(data, tmp_path / "as a kill would leave it")
    async with at(tmp_path / "as a kill would leave it") as other:
        assert (await histories(other))[AGE].whole == {"yn": 1, "nn": 2}
    assert stat.S_IMODE((data / FILE_NAME).stat().st_mode) == 0o600


async def test_deleted_evidence_does_not_come_back(tmp_path):
    data = tmp_path / "data"
    async with at(data) as running:
        await running.record(record(evidence=(Evidence(AGE, {"text": "private"}, 1, 99),)))
        shutil.rmtree(data)
        assert await running.evidence(AGE) == []
    assert b"private" not in (data / FILE_NAME).read_bytes()


async def test_while_it_cannot_be_written_again_the_store_is_down(tmp_path):
    data = tmp_path / "data"
    async with at(data) as running:
        await running.record(probe())
        shutil.rmtree(data)
        data.touch()
        with pytest.raises(StoreDown, match="Mend its directory"):
            await running.record(probe())
        data.unlink()
        assert (await histories(running))[AGE].whole == {"nn": 1}


async def test_a_file_that_replaces_the_store_is_used_and_not_harmed(tmp_path):
    async with at(tmp_path / "other") as other:
        await other.record(probe(yn=1))
    async with at(tmp_path) as running:
        await running.record(probe(ny=1))
        (tmp_path / "other" / FILE_NAME).replace(tmp_path / FILE_NAME)
        await running.record(probe(nn=1))
        assert (await histories(running))[AGE].whole == {"yn": 1, "nn": 1}


@contextmanager
def without_root():
    """Root may write to anything."""
    if os.getuid():
        yield
        return
    os.setresuid(65534, 65534, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)


@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)])
async def test_a_read_only_store_is_read_and_a_write_is_explained(file_mode, folder_mode):
    with tempfile.TemporaryDirectory() as name:  # pytest's own is closed to other users
        folder = Path(name)
        async with at(folder) as store:
            await store.record(probe())
            expected = (await store.backup()).shares
        (folder / FILE_NAME).chmod(file_mode)
        folder.chmod(folder_mode)
        async with at(folder) as store:
            with without_root():
                assert (await store.backup()).shares == expected
                with pytest.raises(StoreDown, match=r"may not write.*exported"):
                    await store.record(probe())
            assert list(folder.iterdir()) == [folder / FILE_NAME]
            (folder / FILE_NAME).chmod(0o600)
            folder.chmod(0o700)
            await store.record(probe())


@pytest.fixture
def data(tmp_path):
    counts = {series: Counter(nn=41, yn=2) for series in SERIES}
    use(lambda store: store.record(record(counts)), None, tmp_path / "data")
    return tmp_path / "data"


def wipe_page(content, position):
    start = position // PAGE * PAGE
    content[start : start + PAGE] = bytes(PAGE)


def garble_row(content, position):
    start = content.index(b"nn=41", position)
    content[start : start + 5] = b"nn=?1"


@pytest.mark.parametrize("damage", [wipe_page, garble_row])
def test_damage_is_explained_and_the_rest_is_salvaged(data, tmp_path, damage):
    content = bytearray((data / FILE_NAME).read_bytes())
    damage(content, content.rindex(b"whole"))
    (data / FILE_NAME).write_bytes(content)
    saved = tmp_path / "saved"
    with pytest.raises(UserError, match="whoasks export --salvage FILE"):
        run("export", saved, "--data-dir", data)

    assert "missing" in run("export", saved, "--salvage", "--data-dir", data).stderr
    assert (data / FILE_NAME).read_bytes() == content
    run("import", saved, "--data-dir", tmp_path / "new")
    held = use(everything, None, tmp_path / "new")["histories"]
    # The lost totals are added up again from the days.
    assert [held[series].whole for series in SERIES] == [{"nn": 41, "yn": 2}] * len(SERIES)
    with pytest.raises(UserError, match="may hold more"):
        run("export", saved, "--salvage", "--data-dir", data)


def test_with_nothing_to_salvage_the_advice_is_the_last_export(data, tmp_path):
    (data / FILE_NAME).write_bytes(bytes(PAGE))
    with pytest.raises(UserError, match="Import your last export"):
        run("export", tmp_path / "saved", "--salvage", "--data-dir", data)
