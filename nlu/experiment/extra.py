"""The libraries that only the optional extra `experiment` brings."""

from importlib import import_module
from typing import Any


class ExperimentError(Exception):
    """Something that the experiment needs is missing or unfit."""


def require(module: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise ExperimentError(
            f"This needs {module.partition('.')[0]}, which is not installed. Install Foyer's extra:"
            " pip install 'foyer-kiosk[experiment]', or '.[experiment]' in a checkout."
        ) from None
