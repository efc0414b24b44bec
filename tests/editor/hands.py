"""A window on the editor with no browser and no worker, and a coach's hands on it."""

import pickle
from inspect import isawaitable

import pytest

from dbpartition.cli import catalogue
from dbpartition.coach import storage
from dbpartition.editor import views
from dbpartition.editor.actions import act
from dbpartition.editor.history import History
from dbpartition.editor.host import Agents
from dbpartition.editor.proposals import propose
from dbpartition.editor.reading import read_upload
from dbpartition.editor.season import Season
from dbpartition.editor.shared import Editor
from dbpartition.editor.uploads import Upload
from dbpartition.editor.window import Window
from dbpartition.web.markup import render


def quiet(done, total):
    pass


def _elsewhere(*call):
    """In the app, a job and its result pass between two Pythons as plain pickles."""
    function, *arguments = pickle.loads(pickle.dumps(call))
    return pickle.loads(pickle.dumps(function(*arguments)))


def _finish(work):
    """Nothing here has to wait, so it needs no event loop, and can run beside a browser's."""
    with pytest.raises(StopIteration):
        work.send(None)


def document_of(saved):
    return first_opened(Upload("saved.json", storage.to_json(saved).encode())).document()


def first_opened(upload):
    """The work that a file starts."""
    proposal = propose(read_upload(upload), Season())
    assert (proposal.problem, proposal.open_questions) == ("", [])
    return proposal.season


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
        self.do("event", event=event.id)

    def with_event(self, button, event=None):
        """Press a button in the form of an event, by default the one on show."""
        self.do("event_details", event=(event or self.document.event).id)
        self.answer(button)

    def do(self, action, **arguments):
        _finish(act(self.window, action, **arguments))

    def offer(self, name, data):
        """Open a file, and apply nothing."""
        self.do("open", upload=Upload(name, data if isinstance(data, bytes) else data.encode()))

    def open(self, name, data):
        self.offer(name, data)
        if self.window.editor.pending:
            self.apply()

    def apply(self):
        assert self.window.editor.pending
        assert self.page("proposal")
        self.do("apply")
        self.say_not_called()
        assert (self.window.editor.pending, self.window.message) == (None, "")

    @property
    def purpose(self):
        return self.window.editor.pending.opened.purpose

    @property
    def proposal(self):
        return self.window.editor.pending.proposal(self.history.season)

    def lines(self, ticked=True):
        """The words of those that have a tick, or could have one."""
        return [line.text for line in self.proposal.lines.values() if line.answer is ticked]

    def tick(self, words, value=True):
        """For a line with options, ``value`` is the start of one's words."""
        found = [
            line for line in self.proposal.lines.values() if bool(line.options) == isinstance(value, str)
        ]
        [line] = [line for line in found if line.text == words] or [
            line for line in found if words in line.text
        ]
        if line.options:
            [value] = [key for key, option in line.options.items() if option.startswith(value)]
        self.do("line", key=line.key, value=value)

    def send(self, whole=False):
        """A copy of the event on show, or of all the work."""
        self.do("copy_all") if whole else self.do("export", kind="json")
        return self.downloaded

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
                _finish(rest)

    def mark_raced(self, heat):
        self.do("raced", heat=str(heat))
        self.answer(self.form.buttons[0].label)

    def say_not_called(self):
        """Answer the question whether lines were called, if it has been asked."""
        if self.form and self.form.title.endswith("called?"):
            self.answer("Not called")

    def switch_to(self, editor):
        self.history.listeners.remove(self.window.follow_history)
        self.history = editor.history
        self.window = Window(editor, self)
        self.history.listeners.append(self.window.follow_history)
        return self.window

    def ask(self, form):
        self.form = form

    async def until_no_form(self):
        pass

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

    def scroll_to_calls(self):
        pass
