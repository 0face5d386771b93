from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from kiosk.backups.restoring import restore
from kiosk.management.backup_command import BackupCommand


class Command(BackupCommand):
    help = "Check a backup, and put it in place of the database and the uploads."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="replace the data that is there now"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        file = Path(options["file"])
        manifest = restore(file, overwrite=options["overwrite"])
        sentence = "Restored {contents} from {file}. If the server is running, restart it."
        self.summarise(sentence, file, manifest, options)
