"""A window on the editor with no browser and no worker, and a coach's hands on it."""

import asyncio
import pickle
from inspect import isawaitable

from dbpartition.cli import catalogue
from dbpartition.coach import storage
from dbpartition.editor import views
from dbpartition.editor.actions import act
from dbpartition.editor.history import History
from dbpartition.editor.opening import opened
from dbpartition.editor.uploads import Upload
from dbpartition.editor.window import Agents, Editor, Window
from dbpartition.web.markup import render


def quiet(done, total):
    pass


def _elsewhere(*call):
    """In the app, a job and its result pass between two Pythons as plain pickles."""
    function, *arguments = pickle.loads(pickle.dumps(call))
    return pickle.loads(pickle.dumps(function(*arguments)))


def document_of(saved):
    return opened(Upload("saved.json", storage.to_json(saved).encode())).shown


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

    @property
    def document(self):
        return self.window.document

    def people(self, field):
        return {person.name: getattr(person, field) for person in self.plan.people}

    def page(self, view):
        self.window.view = view
        return render("page", **views.page(self.window), form=None, job=None)

    def go_to(self, title):
        [event] = [event for event in self.history.season.events if event.title == title]
        self.open_event(event.id)

    def open_event(self, event):
        self.do("event", event=event)
        if self.form:
            self.answer("Update it")

    def do(self, action, **arguments):
        asyncio.run(act(self.window, action, **arguments))

    def open(self, name, data):
        self.do("open", upload=Upload(name, data if isinstance(data, bytes) else data.encode()))

    def answer(self, label, **typed):
        form = self.form
        shown = {field.key: field.value for field in form.fields}
        assert typed.keys() <= shown.keys()
        [button] = [button for button in form.buttons if button.label == label]
        rest = button.action(form.answers(shown | typed))
        if self.form is form:
            self.form = None
        if isawaitable(rest):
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
