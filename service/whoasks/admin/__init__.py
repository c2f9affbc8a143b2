"""The admin port: metrics, the JSON API and the console."""
