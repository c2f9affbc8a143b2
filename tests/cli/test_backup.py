import asyncio
import hashlib
import json

import pytest
import typer
from typer.testing import CliRunner

from tests.store.support import AGE, ODD, everything, probe
from whoasks.cli.backup import export_, import_
from whoasks.store import open_store
from whoasks.vocabulary import UserError

app = typer.Typer()
app.command("export")(export_)
app.command("import")(import_)


def run(*words, **options):
    result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False, **options)
    assert result.exit_code == 0, result.output
    return result


def use(call, url, folder):
    async def main():
        store = open_store(url, folder)
        try:
            return await call(store)
        finally:
            await store.close()

    return asyncio.run(main())


@pytest.fixture
def data(tmp_path):
    async def fill(store):
        await store.record(probe(yn=3, nn=40))
        await store.record(probe(AGE._replace(model=ODD)))
        await store.publish_config("{}")

    use(fill, None, tmp_path / "data")
    return tmp_path / "data"


@pytest.fixture
def export(data, tmp_path):
    run("export", tmp_path / "[red]export", "--data-dir", data)
    return tmp_path / "[red]export"


def test_moving_from_sqlite_to_redis_and_back(data, export, redis_url, tmp_path):
    first = run("import", export, env={"WHOASKS_REDIS_URL": redis_url})
    assert f"Imported 2 series and 1 day of totals from {export}" in first.stderr
    assert "already has" in run("import", export, "--redis-url", redis_url).stderr
    piped = run("export", "-", "--redis-url", redis_url).stdout
    run("import", "-", input=piped, env={"WHOASKS_DATA_DIR": str(tmp_path / "new")})
    expected = use(everything, None, data)
    assert use(everything, redis_url, data) == use(everything, None, tmp_path / "new") == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_that_windows_redirected_still_imports(data, export, tmp_path, encoding):
    export.write_text(export.read_text() + "\n", encoding, newline="\r\n")
    run("import", export, "--data-dir", tmp_path / "new")
    assert use(everything, None, tmp_path / "new") == use(everything, None, data)


def resealed(old, new):
    """An edit with a checksum to match, so that only the checks of the content can catch it."""

    def edit(text):
        body = text.partition("\n")[2].replace(old, new)
        header = {"whoasks_export": 1, "sha256": hashlib.sha256(body.encode()).hexdigest()}
        return f"{json.dumps(header)}\n{body}"

    return edit


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-9], "cut short"),
        (lambda text: text[:30], "cut short"),
        (lambda text: text + text, "checksum"),
        (lambda text: text.replace("nn=40", "nn=41"), "checksum"),
        (lambda text: "", "not a file that"),
        (lambda text: "version: 1\n", "not a file that"),
        (lambda text: text.replace('export": 1', 'export": 2'), "format 2.*Upgrade"),
        (resealed("nn=40", "nn=-4"), "should match"),
        (resealed("nn=40", "yn=40"), "twice"),
        (resealed("nn=40", "%FF=40"), "damaged"),
        (resealed('"whole"', '"meta"'), "should match"),
        (resealed('"whole": {', '"whole": {"x": " nn=1",'), "neither a series"),
        (resealed('"gpt"', '"other"'), "does not match its id"),
        (resealed('"terms": ', '"terms": ' + "[" * 99_999), "not valid JSON"),
    ],
)
def test_a_damaged_export_changes_nothing(export, tmp_path, damage, message):
    export.write_text(damage(export.read_text()))
    with pytest.raises(UserError, match=message):
        run("import", export, "--data-dir", tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_export_replaces_an_export_and_nothing_else(data, export, tmp_path):
    run("export", export, "--data-dir", data)
    for file in (data / "whoasks.sqlite3", data):
        with pytest.raises(UserError, match="is not an export"):
            run("export", file, "--data-dir", data)
    with pytest.raises(UserError, match="cannot write it"):
        run("export", tmp_path / "none" / "export", "--data-dir", data)


def test_an_empty_store_never_replaces_a_good_export(export, redis_url, tmp_path):
    before = export.read_bytes()
    with pytest.raises(UserError, match="no counts yet"):
        run("export", export, "--redis-url", redis_url)
    with pytest.raises(UserError, match="no store in"):
        run("export", export, "--data-dir", tmp_path / "none")
    assert export.read_bytes() == before


def test_import_says_when_probing_is_paused(data, export, tmp_path):
    use(lambda store: store.set_paused("account blocked"), None, data)
    run("export", export, "--data-dir", data)
    assert "whoasks resume" in run("import", export, "--data-dir", tmp_path / "new").stderr
