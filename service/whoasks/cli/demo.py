"""whoasks demo"""

from typing import Annotated

import typer

from whoasks.cli import options


def demo(
    host: options.Host = "127.0.0.1",
    # The variables for these three would name a real deployment's ports and store.
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="The data port.", show_default="8080, or a free one"),
    ] = None,
    admin_host: options.AdminHost = "127.0.0.1",
    admin_port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="The admin port.", show_default="9464, or a free one"),
    ] = None,
    redis_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Keep the counts in a Redis that holds no real ones."),
    ] = None,
    keep_running: Annotated[
        bool,
        typer.Option("--keep-running", help="Stay up afterwards, even when not on a terminal."),
    ] = False,
) -> None:
    """Watch whoasks catch a simulated model's bias. Needs no key and no network."""
    from whoasks.cli.demo_screen import play  # slow to import, like the server
    from whoasks.demo.stage import Addresses
    from whoasks.net.loop import run
    from whoasks.server.logs import configure_logs

    configure_logs("warning")
    if not run(play(Addresses(host, port, admin_host, admin_port, redis_url), keep_running)):
        raise typer.Exit(1)
