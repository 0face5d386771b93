"""What is where, and how to walk there. Knows nothing of language."""
