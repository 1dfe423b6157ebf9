"""Times gclust beside its peers, and checks its speed and memory targets."""
