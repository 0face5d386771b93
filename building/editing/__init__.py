"""What the plan editor reads and writes."""
