"""Pages on another port and under another name, served here, against the editor in the same browser."""

import http.client
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from dbpartition.web.guard import MAX_BODY
from dbpartition.web.server import _listening
from tests.browser import browser  # noqa: F401
from tests.web.running import CLUB, coaching, serving

POLLING = "/_nicegui_ws/socket.io/?EIO=4&transport=polling"
TRIES = """async ({editor, polling, upload, library}) => {
  const body = new FormData();
  body.append("file", new Blob(["name,weight (kg)\\nIntruder,70\\n"]), "other.csv");
  const read = (path, options) => fetch(editor + path, options).then((answer) => answer.ok, () => false);
  const loads = (target) => new Promise((done) => {
    target.onopen = target.onload = () => done(true);
    target.onerror = () => done(false);
  });
  const add = (tag, src) => document.body.appendChild(Object.assign(document.createElement(tag), {src}));
  await loads(add("iframe", editor + "/"));
  return {
    page: await read("/"),
    polling: await read(polling),
    websocket: await loads(new WebSocket(editor.replace("http", "ws") + polling.replace("polling", "websocket"))),
    script: await loads(add("script", editor + library)),
    upload: await read(upload, {method: "POST", body, mode: "no-cors"}),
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
        # The other site is even told the secret address to which this very tab uploads.
        known = {
            "editor": server.url.rstrip("/"),
            "polling": POLLING,
            "upload": coach.page.evaluate(
                "Object.values(mounted_app.elements).find(e => e.props.url).props.url"
            ),
            "library": coach.page.locator("script[src*='socket.io']").get_attribute("src"),
        }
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
        coach.did("Open other.csv")
        coach.press("Undo")
        coach.did("Open club.csv")


def ask(server, path="/", method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request(method, path, headers={key.replace("_", "-"): value for key, value in headers.items()})
    answer = connection.getresponse()
    body = answer.read()
    connection.close()
    return answer.status, body


@pytest.mark.parametrize("path", ["/", POLLING])
def test_a_name_that_was_rebound_to_this_machine_is_refused(server, path):
    for name, status in (("localhost", 200), ("rebound.test", 403), ("127.0.0.1.rebound.test", 403)):
        host = f"{name}:{server.port}"
        assert ask(server, path, Host=host, Sec_Fetch_Site="same-origin")[0] == status
        assert ask(server, path, Host=host, Origin=f"http://{host}")[0] == status


@pytest.mark.parametrize("origin", ["null", "http://127.0.0.1", "http://127.0.0.1:1"])
def test_another_origin_is_refused_also_without_fetch_metadata(server, origin):
    status, body = ask(server, Origin=origin)
    assert status == 403
    assert b"Ada" not in body
    assert ask(server, POLLING, Origin=origin)[0] == 403


def test_a_write_needs_an_origin_and_a_bounded_size(server):
    assert ask(server, POLLING, "POST")[0] == 403
    own = server.url.rstrip("/")
    assert ask(server, POLLING, "POST", Origin=own, Content_Length=str(MAX_BODY + 1))[0] == 413


def test_it_listens_on_one_loopback_address_alone():
    with _listening(0) as listener:
        assert listener.family == socket.AF_INET
        assert listener.getsockname()[0] == "127.0.0.1"
