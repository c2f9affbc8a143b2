"""Probes: which requests get one, asking each group, and counting what came back."""
