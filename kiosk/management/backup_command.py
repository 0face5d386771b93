"""What `backup` and `restore` share."""

from pathlib import Path
from typing import Any

from kiosk.backups.archive import FORMAT, Manifest
from kiosk.management.base import ResultCommand


class BackupCommand(ResultCommand):
    def summarise(
        self, sentence: str, file: Path, manifest: Manifest, options: dict[str, Any]
    ) -> None:
        rows, uploads = sum(manifest.rows.values()), len(manifest.uploads)
        result = {
            "file": str(file),
            "format": FORMAT,
            "made": manifest.made.isoformat(),
            "rows": rows,
            "uploads": uploads,
        }
        contents = f"{rows:,} rows and {uploads:,} upload{'' if uploads == 1 else 's'}"
        self.report(result, sentence.format(contents=contents, file=file), as_json=options["json"])
