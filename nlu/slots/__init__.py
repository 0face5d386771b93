"""Typed extractors: names, room numbers, dates, times and numbers."""
