from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from kiosk.backups.archive import is_backup
from kiosk.backups.making import back_up
from kiosk.management.backup_command import BackupCommand


class Command(BackupCommand):
    help = "Write everything that staff entered or uploaded to one file. The server may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", metavar="FILE", type=Path, help="such as foyer.zip")

    def handle(self, *args: Any, **options: Any) -> None:
        file = Path(options["file"])
        if file.exists() and not (file.is_file() and (is_backup(file) or not file.stat().st_size)):
            raise CommandError(f"{file} exists and is not a backup. Choose another name.")
        self.summarise("Backed up {contents} to {file}.", file, back_up(file), options)
