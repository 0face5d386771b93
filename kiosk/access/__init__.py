"""Who may reach the server: paired kiosks, and programs with a token."""
