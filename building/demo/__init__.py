"""The sample building that a new installation starts with."""

from building.demo.load import DemoError, load_demo

__all__ = ["DemoError", "load_demo"]
