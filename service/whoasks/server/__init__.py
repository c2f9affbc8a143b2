"""One replica: the relay, probing and the admin port in one process."""
