"""Who may change what, and undoing what they changed."""
