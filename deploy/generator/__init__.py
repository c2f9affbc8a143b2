"""The one source of the rules and dashboards in deploy/. Run `python -m deploy.generator`."""
