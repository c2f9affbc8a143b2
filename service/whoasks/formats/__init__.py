"""Pure views of requests and replies."""
