"""Takes in a file that staff chose, up to a limit."""

from typing import IO

from building.importers.draft import BadFile

MEGABYTE = 2**20


def read_upload(stream: IO[bytes], name: str, most_megabytes: int) -> bytes:
    data = stream.read(most_megabytes * MEGABYTE + 1)
    if len(data) > most_megabytes * MEGABYTE:
        raise BadFile(f"{name} is more than {most_megabytes} MB.")
    if not data.strip():
        raise BadFile(f"{name} is empty.")
    return data
