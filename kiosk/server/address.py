"""Where the server listens, checked before the models are downloaded and loaded."""

import socket
import ssl
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError

from kiosk.access.hosts import is_loopback
from kiosk.environment import Https


@dataclass(frozen=True, slots=True)
class Credentials:
    certificate: Path
    private_key: Path

    def check(self) -> None:
        try:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(self.certificate, self.private_key, password="")
        except OSError as error:
            is_mismatch = isinstance(error, ssl.SSLError)
            cause = (
                "They must be PEM files that belong together, with no password"
                if is_mismatch
                else error.strerror
            )
            raise CommandError(
                f"Cannot use the certificate {self.certificate} with the private key"
                f" {self.private_key}. {cause}."
            ) from error


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int
    credentials: Credentials | None = None

    def check(self) -> None:
        if not (is_loopback(self.host) or settings.NETWORK_HOSTS):
            raise CommandError(
                f"Listening on “{self.host}” would let other machines in. To allow that, set"
                " FOYER_HOSTS to the names under which they reach this server."
            )
        if self.credentials:
            self.credentials.check()
        elif settings.HTTPS is Https.DIRECT:
            raise CommandError("FOYER_HTTPS=direct needs --certificate and --private-key.")
        self._check_port()

    def origin(self, port: int) -> str:
        """For browsers. `port` is the one in use, since 0 asks for any."""
        if settings.HTTPS is Https.PROXY and settings.NETWORK_HOSTS:
            return f"https://{settings.NETWORK_HOSTS[0]}"
        name = f"[{self.host}]" if ":" in self.host else self.host
        if not is_loopback(self.host):
            name = settings.NETWORK_HOSTS[0]
        return f"{'https' if self.credentials else 'http'}://{name}:{port}"

    def _check_port(self) -> None:
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            socket.create_server((self.host, self.port), family=family).close()
        except (OSError, OverflowError) as error:
            cause = str(getattr(error, "strerror", None) or error).partition(" (")[0].rstrip(".")
            raise CommandError(
                f"Cannot listen on {self.host}, port {self.port}: {cause}. If Foyer is not running"
                " there already, choose another address with --port or --host."
            ) from error
