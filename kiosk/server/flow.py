"""Back-pressure for sockets. Left to itself, daphne queues without limit in both directions."""

import asyncio
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

MOST_WAITING_FRAMES = 16
LOOK_AGAIN_SECONDS = 0.01


class RegulatedSocket(WebSocketProtocol):
    """Stops reading from a client that sends faster than it is served, or that does not read.

    The excess waits at the client, and nothing is dropped. A client that never reads again
    then misses a ping, and daphne closes its socket.
    """

    _is_client_behind = False
    _next_look: asyncio.TimerHandle | None = None

    def onOpen(self) -> None:  # noqa: N802
        super().onOpen()
        self.transport.unregisterProducer()  # The HTTP channel that the socket began as.
        self.transport.registerProducer(self, True)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:  # noqa: N802, N803
        super().onMessage(payload, isBinary)
        if self._is_server_behind and self._next_look is None:
            self._regulate()

    def dropConnection(self, *args: Any, **kwargs: Any) -> None:  # noqa: N802
        if self.state != self.STATE_CLOSED:
            self.transport.unregisterProducer()  # TLS waits for its producer before it closes.
        super().dropConnection(*args, **kwargs)

    def pauseProducing(self) -> None:  # noqa: N802
        """Twisted calls this when unsent frames pile up, and the next when they have gone."""
        self._is_client_behind = True
        self._regulate()

    def resumeProducing(self) -> None:  # noqa: N802
        self._is_client_behind = False
        self._regulate()

    def stopProducing(self) -> None:  # noqa: N802
        """The connection is lost, which daphne learns by itself."""

    @property
    def _is_server_behind(self) -> bool:
        return bool(self.application_queue.qsize() > MOST_WAITING_FRAMES)

    def _regulate(self) -> None:
        if self._next_look:
            self._next_look.cancel()
            self._next_look = None
        if self.state == self.STATE_CLOSED:
            return
        if self._is_client_behind:
            self.transport.pauseProducing()
        elif self._is_server_behind:
            self.transport.pauseProducing()
            loop = asyncio.get_running_loop()
            self._next_look = loop.call_later(LOOK_AGAIN_SECONDS, self._regulate)
        else:
            self.transport.resumeProducing()
