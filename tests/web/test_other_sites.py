"""Other accounts, and pages on another port and under another name, against the editor."""

import http.client
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from dbpartition.web.server import _listening
from tests.browser import browser  # noqa: F401
from tests.web.running import CLUB, coaching, serving

TRIES = """async (editor) => {
  const read = (path) => fetch(editor + path).then((answer) => answer.ok, () => false);
  const loads = (target) => new Promise((done) => {
    target.onopen = target.onload = () => done(true);
    target.onerror = () => done(false);
  });
  const add = (tag, src) => document.body.appendChild(Object.assign(document.createElement(tag), {src}));
  await loads(add("iframe", editor));
  return {
    page: await read(""),
    websocket: await loads(new WebSocket(editor.replace("http", "ws") + "events")),
    picture: await loads(add("img", editor + "icon.svg")),
  };
}"""


class Blank(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<p>Another site</p>")

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("guarded"), CLUB) as running:
        yield running


@pytest.fixture
def other_port():
    with ThreadingHTTPServer(("127.0.0.1", 0), Blank) as site:
        threading.Thread(target=site.serve_forever, args=(0.02,), daemon=True).start()
        yield site.server_port
        site.shutdown()


def test_another_site_can_neither_read_nor_change_the_roster(browser, server, other_port):  # noqa: F811
    with coaching(browser, server) as coach:
        known = server.url  # The other site is even told the secret.
        before = server.path.read_bytes()
        other = coach.page.context.new_page()
        for host in ("localhost", "127.0.0.1"):
            other.goto(f"http://{host}:{other_port}/")
            assert [way for way, worked in other.evaluate(TRIES, known).items() if worked] == []
            assert "Ada Fenwold" not in other.frames[1].content()
        with other.expect_popup() as popup:
            other.evaluate("url => { window.editor = open(url) }", server.url)
        expect(popup.value.locator(".bench")).to_contain_text("Ada Fenwold")
        assert other.evaluate("editor.closed")  # It has no hold on the window that it opened.
        popup.value.close()
        other.close()
        assert server.path.read_bytes() == before

        # The same tries work from the editor's own page, so they failed for the right reason.
        assert all(coach.page.evaluate(TRIES, known).values())


def ask(server, path=None, **headers):
    """The status of the answer."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    named = {key.replace("_", "-"): value for key, value in headers.items()}
    connection.request("GET", path or urlsplit(server.url).path, headers=named)
    status = connection.getresponse().status
    connection.close()
    return status


def first_page(server, path, origin):
    with connect(f"ws://127.0.0.1:{server.port}{path}events", origin=origin, proxy=None) as events:
        return events.recv()


def test_another_account_gets_nothing_without_the_secret(server):
    own = f"http://127.0.0.1:{server.port}"
    secret = urlsplit(server.url).path
    assert len(secret) > 20
    assert ask(server) == 200
    assert "Ada Fenwold" in first_page(server, secret, own)
    for path in ("/", f"{secret[:-2]}/", f"{secret[:-1]}x/", "/%C3%A9/"):
        assert ask(server, path) == ask(server, f"{path}page.js") == 403
        with pytest.raises(InvalidStatus, match="403"):
            first_page(server, path, own)


def test_a_name_that_was_rebound_to_this_machine_is_refused(server):
    for name, status in (("localhost", 200), ("rebound.test", 403), ("127.0.0.1.rebound.test", 403)):
        host = f"{name}:{server.port}"
        assert ask(server, Host=host, Sec_Fetch_Site="same-origin") == status
        assert ask(server, Host=host, Origin=f"http://{host}") == status


@pytest.mark.parametrize("origin", ["null", "http://127.0.0.1", "http://127.0.0.1:1"])
def test_another_origin_is_refused_also_without_fetch_metadata(server, origin):
    assert ask(server, Origin=origin) == 403
    with pytest.raises(InvalidStatus, match="403"):
        first_page(server, urlsplit(server.url).path, origin)


def test_it_listens_on_one_loopback_address_alone():
    with _listening(0) as listener:
        assert listener.family == socket.AF_INET
        assert listener.getsockname()[0] == "127.0.0.1"
