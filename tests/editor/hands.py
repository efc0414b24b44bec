"""A window on the editor with no browser and no worker, and a coach's hands on it."""

import asyncio
import pickle
from inspect import isawaitable

from dbpartition.cli import catalogue
from dbpartition.coach import storage
from dbpartition.editor.actions import act
from dbpartition.editor.actions.files import open_file
from dbpartition.editor.history import History
from dbpartition.editor.uploads import Upload, opened
from dbpartition.editor.window import Agents, Editor, Window


def quiet(done, total):
    pass


def _elsewhere(*call):
    """In the app, a job and its result pass between two Pythons as plain pickles."""
    function, *arguments = pickle.loads(pickle.dumps(call))
    return pickle.loads(pickle.dumps(function(*arguments)))


def document_of(saved):
    return opened(Upload("saved.json", storage.to_json(saved).encode()))


class Hands:
    """It is also the window's host, which keeps the last form and download."""

    def __init__(self, saved=None):
        self.history = History()
        agents = Agents(catalogue.AGENTS, catalogue.ANY_SIZE_AGENTS, catalogue.load_agent)
        self.window = Window(Editor(self.history, agents), self)
        self.history.listeners.append(self.window.follow_history)
        self.form = None
        self.downloaded = None
        if saved:
            self.history.commit("Open", document_of(saved))

    @property
    def plan(self):
        return self.window.plan

    def do(self, action, **arguments):
        asyncio.run(act(self.window, action, **arguments))

    def open(self, name, data):
        asyncio.run(open_file(self.window, Upload(name, data)))

    def answer(self, label, **typed):
        form, self.form = self.form, None
        shown = {field.key: field.value for field in form.fields}
        assert typed.keys() <= shown.keys()
        [button] = [button for button in form.buttons if button.label == label]
        if isawaitable(rest := button.action(form.answers(shown | typed))):
            with self.window.reporting():
                asyncio.run(rest)

    def ask(self, form):
        self.form = form

    def download(self, content, name, media_type):
        self.downloaded = content

    async def read(self, function, *arguments):
        return _elsewhere(function, *arguments)

    async def run(self, label, job, *arguments):
        return _elsewhere(job, quiet, *arguments)

    def redraw(self):
        pass

    def scroll_to_top(self):
        pass
