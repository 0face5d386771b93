"""Downloads a feed, within limits of address, size and time."""

import asyncio
import re
import ssl
from collections.abc import Collection
from contextlib import suppress

import httpx
from asgiref.sync import async_to_sync

from building.timetable import limits
from building.timetable.addresses import permitted_addresses
from building.timetable.errors import CalendarError

CONNECT_SECONDS = 5
# Uncompressed, so that a small download cannot unpack to something huge.
HEADERS = {"Accept": "text/calendar, */*", "Accept-Encoding": "identity", "User-Agent": "Foyer"}


def fetch(address: str, allowed_hosts: Collection[str]) -> bytes:
    address = re.sub(r"^webcals?:", "https:", address, flags=re.IGNORECASE)
    try:
        return async_to_sync(_follow)(httpx.URL(address), allowed_hosts)
    except TimeoutError:
        raise CalendarError(f"The server took over {limits.FETCH_SECONDS} seconds.") from None
    except (httpx.InvalidURL, UnicodeError):
        raise CalendarError("The address, or one that it leads to, is not valid.") from None
    except httpx.ConnectError as error:
        raise CalendarError(f"No connection could be made to the server: {error}") from None
    except httpx.HTTPError:
        raise CalendarError("The server did not answer, or broke off.") from None


async def _follow(url: httpx.URL, allowed_hosts: Collection[str]) -> bytes:
    # One deadline for everything: httpx's own start again with each byte that arrives.
    async with asyncio.timeout(limits.FETCH_SECONDS):
        for _ in range(limits.REDIRECTS + 1):
            async with _client() as client:
                response = await _open(client, url, allowed_hosts)
                if not response.has_redirect_location:
                    return await _body(response)
                url = url.join(response.headers["Location"])
    raise CalendarError(f"The address redirects more than {limits.REDIRECTS} times.")


def _client() -> httpx.AsyncClient:
    """It uses no proxy, which would resolve names out of our sight."""
    return httpx.AsyncClient(
        headers=HEADERS,
        timeout=httpx.Timeout(None, connect=CONNECT_SECONDS),
        verify=ssl.create_default_context(),
        trust_env=False,
    )


async def _open(
    client: httpx.AsyncClient, url: httpx.URL, allowed_hosts: Collection[str]
) -> httpx.Response:
    if url.scheme not in {"http", "https"} or (url.port or 0) > 0xFFFF:
        raise CalendarError("The address leads to something that is not a web address.")
    host = url.raw_host.decode()

    async def get_from(address: str) -> httpx.Response:
        request = client.build_request(
            "GET",
            url.copy_with(host=address),
            headers={"Host": url.netloc.decode()},
            extensions={"sni_hostname": host},
        )
        return await client.send(request, stream=True)

    *others, last = await asyncio.to_thread(permitted_addresses, host, allowed_hosts)
    for address in others:
        with suppress(httpx.ConnectError, httpx.ConnectTimeout):
            return await get_from(address)
    return await get_from(last)


async def _body(response: httpx.Response) -> bytes:
    if not response.is_success:
        status = f"{response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}"
        raise CalendarError(f"The server answered “{status}”. Is the calendar still published?")
    body = bytearray()
    async for chunk in response.aiter_raw():
        body += chunk
        if len(body) > limits.BYTES:
            raise CalendarError(limits.TOO_LARGE)
    return bytes(body)
