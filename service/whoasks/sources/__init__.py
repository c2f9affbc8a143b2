"""Where samples come from. Everything after a source is shared: see probe/pipeline.py."""
