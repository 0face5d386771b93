"""What `serve` runs: the listener, and the chores beside it."""
