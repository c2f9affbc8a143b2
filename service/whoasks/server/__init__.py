"""One replica: the relay's process (app.py), and the monitor process that it runs (monitor.py)."""
