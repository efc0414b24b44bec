"""Keeping other accounts on this computer, and other sites in the same browser, away from the editor.

The secret is in the address and not in a cookie, because a browser sends those of 127.0.0.1 to every port.
"""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"

_REFUSAL = "The editor answers only its own page, at the whole address that it printed when it last started."
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",  # The rest of the policy is in the page itself.
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Guard:
    """Lets through only a visit to ``/SECRET/``, and what the page there asks for."""

    def __init__(self, app: ASGIApp, port: int, secret: str) -> None:
        self.app = app
        self.hosts = {name if port == 80 else f"{name}:{port}" for name in (HOST, "localhost")}
        self.secret = secret

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] == "lifespan" or self._allows(scope):
            await self.app(scope, receive, send_guarded)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(_REFUSAL, 403)(scope, receive, send_guarded)

    def _allows(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host = headers.get("host")
        origin = headers.get("origin")
        folder, _, file = scope["path"].removeprefix("/").partition("/")
        reads = scope.get("method") in ("GET", "HEAD")
        visits = reads and not file and headers.get("sec-fetch-dest") == "document"
        # A browser names the origin of every websocket, and may leave it out of a read.
        own_origin = origin == f"http://{host}" or (origin is None and reads)
        own_site = headers.get("sec-fetch-site", "none") in ("same-origin", "none") or visits
        knows_secret = secrets.compare_digest(folder.encode(), self.secret.encode())
        return knows_secret and host in self.hosts and own_origin and own_site
