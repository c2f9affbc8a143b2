"""From replies to outcomes, and from outcomes to yes or no. The judge is the only I/O."""
