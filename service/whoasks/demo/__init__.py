"""`whoasks demo`: a simulated model and simulated traffic, around the real proxy."""
