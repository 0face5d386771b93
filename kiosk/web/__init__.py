"""What the server offers besides the conversation: pages, their data and their updates."""
