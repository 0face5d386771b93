"""The Django project and the conversation."""
