"""The socket on which an open kiosk page learns of notices, and that its site has changed."""

from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer

from building.models import Kiosk
from kiosk.web import watcher


class UpdatesConsumer(AsyncJsonWebsocketConsumer):
    channel_layer_alias = "none"  # An error in the layer would end the socket.
    site_id: int | None = None

    async def __call__(self, *connection: Any) -> None:
        try:
            await super().__call__(*connection)
        finally:  # Unlike `disconnect`, this also runs after an error.
            if self.site_id is not None:
                watcher.unsubscribe(self.site_id, self.send_json)

    async def connect(self) -> None:
        kiosks = Kiosk.objects.filter(slug=self.scope["url_route"]["kwargs"]["slug"])
        self.site_id = await database_sync_to_async(
            kiosks.values_list("site_id", flat=True).first
        )()
        if self.site_id is None:
            await self.close()
            return
        watching = await watcher.subscribe(self.site_id, self.send_json)
        await self.accept()
        if watching.latest.notices:
            await self.send_json(watching.latest.notices_frame)

    async def receive(self, *_frame: Any, **_named: Any) -> None:
        """The page has nothing to say here."""
