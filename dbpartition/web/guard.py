"""Keeping other sites in the same browser away from the editor.

Nothing rests on a cookie, because a browser sends those of 127.0.0.1 to every port.
"""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dbpartition.editor.uploads import MAX_UPLOAD

HOST = "127.0.0.1"
MAX_BODY = MAX_UPLOAD + 2**16

_HEADERS = {
    # NiceGUI starts from inline scripts, and compiles its event handlers in the browser.
    "Content-Security-Policy": "default-src 'self'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Guard:
    """Lets through only what the editor's own page asks for, and a visit to that page."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app = app
        self.hosts = {name if port == 80 else f"{name}:{port}" for name in (HOST, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(scope)
        if refusal is None:
            await self.app(scope, receive, send_guarded)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await refusal(scope, receive, send_guarded)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host")
        origin = headers.get("origin")
        reads = scope.get("method") in ("GET", "HEAD")
        visits = reads and scope["path"] == "/" and headers.get("sec-fetch-dest") == "document"
        # A browser names the origin of every websocket and every write, and may leave it out of a read.
        own_origin = origin == f"http://{host}" or (origin is None and reads)
        own_site = headers.get("sec-fetch-site", "none") in ("same-origin", "none") or visits
        if not (host in self.hosts and own_origin and own_site):
            return PlainTextResponse("The editor answers only its own page, at the address it printed.", 403)
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > MAX_BODY:
            return PlainTextResponse("That is too large for a roster.", 413)
        return None
