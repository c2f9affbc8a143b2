"""What the speed and memory benchmarks share: an upstream, the gateways and a load generator."""
