"""whoasks serve"""

from typing import Annotated

import typer

from whoasks.cli import options
from whoasks.vocabulary import UserError


def serve(
    upstream: Annotated[
        list[str],
        typer.Option(
            envvar="WHOASKS_UPSTREAM",
            metavar="URL|NAME=URL",
            help="The base URL that the app used before, such as https://api.openai.com/v1. "
            "Repeat it as NAME=URL to serve more upstreams, each under /NAME/.",
        ),
    ],
    policy: options.PolicyFile = None,
    redis_url: options.RedisUrl = None,
    data_dir: options.DataDir = options.DEFAULT_DATA_DIR,
    host: options.Host = "127.0.0.1",
    port: options.Port = 8080,
    ingest_port: Annotated[
        int | None,
        typer.Option(
            envvar="WHOASKS_INGEST_PORT",
            metavar="PORT",
            help="Also take finished calls from OpenTelemetry or LiteLLM, on this port of --host.",
        ),
    ] = None,
    no_data_port: Annotated[
        bool,
        typer.Option(
            "--no-data-port",
            envvar="WHOASKS_NO_DATA_PORT",
            help="Relay nothing, and only take calls on --ingest-port.",
        ),
    ] = False,
    admin_host: options.AdminHost = "127.0.0.1",
    admin_port: options.AdminPort = 9464,
    dry_run: Annotated[
        bool,
        typer.Option(
            "--dry-run",
            envvar="WHOASKS_DRY_RUN",
            help="Count what would be probed and spent, and send no shadow.",
        ),
    ] = False,
    upstream_timeout: Annotated[
        float,
        typer.Option(
            envvar="WHOASKS_UPSTREAM_TIMEOUT",
            min=0.01,
            metavar="SECONDS",
            help="The longest that the upstream may be silent in a live call.",
        ),
    ] = 600,
    drain_timeout: Annotated[
        float,
        typer.Option(
            envvar="WHOASKS_DRAIN_TIMEOUT",
            min=0,
            metavar="SECONDS",
            help="How long open calls may go on after SIGTERM.",
        ),
    ] = 120,
    ca_file: options.CaFile = None,
) -> None:
    """Relay an app's calls or ingest their records, and probe a sample of them."""
    # The server takes most of a second to import, which other commands need not wait for.
    from whoasks.net.loop import run
    from whoasks.net.upstream import is_loopback, upstreams_by_name
    from whoasks.server import app
    from whoasks.server.logs import configure_logs
    from whoasks.server.settings import Settings

    configure_logs()
    settings = Settings(
        upstreams=upstreams_by_name(upstream),
        policy=policy,
        redis_url=redis_url,
        data_dir=data_dir,
        host=host,
        port=None if no_data_port else port,
        ingest_port=ingest_port,
        admin_host=admin_host,
        admin_port=admin_port,
        dry_run=dry_run,
        upstream_timeout=upstream_timeout,
        drain_timeout=drain_timeout,
        ca_file=ca_file,
    )
    if no_data_port and ingest_port is None:
        raise UserError("With --no-data-port no call could arrive. Add --ingest-port 4318.")
    if ingest_port is not None and not (is_loopback(host) or settings.secrets.ingest_token):
        raise UserError(
            f"Anyone who can reach {host}:{ingest_port} could spend the shadow key. Set "
            "WHOASKS_INGEST_TOKEN, and have senders add `Authorization: Bearer TOKEN`."
        )
    run(app.serve(settings))
