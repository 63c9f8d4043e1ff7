"""Serves the page, and streams to each browser the parts of it that change.

Nothing else is ever sent, not even a heartbeat, so the traffic cannot betray a secret roll.
"""

import asyncio
import errno
import logging
import socket
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.store.feed import PlayersFeed
from hexcrawl_tui.web import room
from hexcrawl_tui.web.parts import PARTS

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8439, 8459)  # The first that is free, so that a bookmark goes on working.
SEND_DELAY = 0.02  # seconds in which the GM's own screen is painted first
_FILES = {
    "": "text/html",
    "page.css": "text/css",
    "page.js": "text/javascript",
    "map.js": "text/javascript",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# A traceback can quote a secret, and would be printed over the app or on the players' terminal.
_SILENT = logging.Logger(__name__, logging.CRITICAL + 1)


class PageServer:
    """Serves in tasks of the running event loop, until it is closed."""

    def __init__(self, feed: PlayersFeed) -> None:
        self.local_address = ""
        self.room_addresses: list[str] = []
        self._feed = feed
        self._made: dict[tuple[str, int], bytes] = {}  # parts of the present view, by reach
        self._browsers: set[asyncio.Event] = set()  # each is set when there may be news
        self._tasks: list[asyncio.Task[None]] = []
        self._closed = False
        self._unsubscribe = feed.subscribe(self._changed)

    def listen(self, port: int | None = None, room_hosts: list[str] | None = None) -> None:
        """Serve on this machine. Given `room_hosts`, serve on those too, all behind a password."""
        path = "/" if room_hosts is None else f"/{room.new_password()}/"
        hosts = list(dict.fromkeys((LOOPBACK, *(room_hosts or ()))))
        sockets = _bind(hosts, USUAL_PORTS if port is None else [port])
        port = sockets[0].getsockname()[1]
        self.local_address = self.local_address or f"http://{LOOPBACK}:{port}{path}"
        self.room_addresses += (f"http://{host}:{port}{path}" for host in room_hosts or ())
        application = self._application(path, {"localhost", *hosts})
        self._tasks.append(asyncio.create_task(_serve(application, sockets)))

    async def close(self) -> None:
        self._closed = True
        self._unsubscribe()
        self._changed()  # so that the streams wake, and end
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _application(self, path: str, hosts: set[str]) -> web.Application:
        @web.middleware
        async def check_host(request: web.Request, handler: Handler) -> web.StreamResponse:
            """Refuse another site that has pointed its own name at this machine."""
            host, _, port = request.headers.get("Host", "").lower().partition(":")
            if host not in hosts or not (port.isdecimal() or not port):
                raise web.HTTPForbidden
            return await handler(request)

        async def add_slash(request: web.Request) -> web.Response:
            raise web.HTTPFound(path)

        application = web.Application(middlewares=[check_host])
        application.on_response_prepare.append(_add_headers)
        routes = [web.get(path + name, _file_handler(name)) for name in _FILES]
        routes.append(web.get(path + "events", self._stream, allow_head=False))
        routes.append(web.get(path + "parts/{name}/{reach:[1-9][0-9]{0,3}}", self._more))
        if path != "/":
            routes.append(web.get(path.removesuffix("/"), add_slash))
        application.add_routes(routes)
        return application

    def _changed(self) -> None:
        self._made.clear()
        for news in self._browsers:
            news.set()

    def _part(self, name: str, reach: int = 1) -> bytes:
        if (name, reach) not in self._made:
            self._made[name, reach] = msgspec.json.encode(PARTS[name](self._feed.view, reach))
        return self._made[name, reach]

    async def _more(self, request: web.Request) -> web.Response:
        if (name := request.match_info["name"]) not in PARTS:
            raise web.HTTPNotFound
        part = self._part(name, int(request.match_info["reach"]))
        return web.Response(body=part, content_type="application/json")

    async def _stream(self, request: web.Request) -> web.StreamResponse:
        """Send every part as a server-sent event, and again whenever it differs."""
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        news, sent = asyncio.Event(), dict[str, bytes]()
        self._browsers.add(news)
        try:
            while not self._closed:
                news.clear()
                for name in PARTS:
                    with suppress(Refusal):  # A damaged journal leaves its part as it was.
                        if (part := self._part(name)) != sent.get(name):
                            sent[name] = part
                            await response.write(b"event: %b\ndata: %b\n\n" % (name.encode(), part))
                    await asyncio.sleep(0)  # The GM's keys come first.
                await news.wait()
                await asyncio.sleep(SEND_DELAY)
        finally:
            self._browsers.remove(news)
        return response


def _bind(hosts: list[str], ports: Sequence[int]) -> list[socket.socket]:
    """Listen on every host, at the first of the ports that is free. 0 lets the system choose."""
    for port in ports:
        sockets: list[socket.socket] = []
        try:
            for host in hosts:
                chosen = sockets[0].getsockname()[1] if sockets else port
                sockets.append(socket.create_server((host, chosen)))
        except (OSError, OverflowError) as error:
            for one in sockets:
                one.close()
            in_use = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
            why = "is in use" if in_use else f"cannot be used on {host}"
        else:
            return sockets
    raise Refusal(f"Port {port} {why}. `hexcrawl players CAMPAIGN --web --port N` takes another.")


async def _serve(application: web.Application, sockets: list[socket.socket]) -> None:
    """Serve until cancelled."""
    runner = web.AppRunner(
        application,
        access_log=None,
        logger=_SILENT,
        handler_cancellation=True,
        shutdown_timeout=0.5,
    )
    await runner.setup()
    try:
        for one in sockets:
            await web.SockSite(runner, one).start()
        await asyncio.Future()
    finally:
        await runner.cleanup()


def _file_handler(name: str) -> Handler:
    body = files(__package__).joinpath("static", name or "index.html").read_bytes()

    async def send(request: web.Request) -> web.Response:
        return web.Response(body=body, content_type=_FILES[name], charset="utf-8")

    return send


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
