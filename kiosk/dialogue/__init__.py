"""The conversation, with no database: a state and a meaning in, a state and a reply out."""
