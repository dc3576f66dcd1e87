"""The tutor in Jupyter. Each button is a plain method, so it can also be driven from code."""

import random
import threading
from collections.abc import Callable

import ipywidgets as widgets

from mwplib.errors import InputError
from mwplib.tutor.exercises import Exercise, from_question, quiz
from mwplib.tutor.ladder import Rung
from mwplib.tutor.selection import Paths, topics
from mwplib.tutor.typeset import as_html

ANY = "Any topic"
PATIENCE = 0.4  # seconds
COLOURS = {True: "#009E73", False: "#D55E00", None: "#888"}


def _block(html: str, style: str = "") -> str:
    """Jupyter would otherwise take two prices for the ends of a formula."""
    return f'<div class="mathjax_ignore tex2jax_ignore" style="line-height:1.5;margin:.2em 0;{style}">{html}</div>'


def _on_enter(box: widgets.Text, action: Callable[[], None]) -> None:
    """Run `action` on the Enter key, and never because the box loses focus.

    The browser sends the key first, and then the text if that has changed. So the action waits a moment for it.
    """
    waiting: list[threading.Timer] = []

    def run(*_: object) -> None:
        if waiting:
            waiting.pop().cancel()
            action()

    def pressed(_: object, content: dict[str, str], __: object) -> None:
        if content.get("event") == "submit" and not waiting:
            waiting.append(timer := threading.Timer(PATIENCE, run))
            timer.start()

    box.continuous_update = False
    box.on_msg(pressed)
    box.observe(run, "value")


class Tutor(widgets.VBox):
    """A Jupyter widget in which to pick a topic or type a question, answer it, and ask for hints.

    Args:
        seed: The same seed gives the same questions.
        families: An instructor's own family files or folders, in place of the built-in questions.

    >>> tutor = Tutor(seed=0)
    >>> tutor.check(str(float(tutor.exercise.answer)))
    >>> tutor.right, tutor.tried
    (1, 1)
    """

    def __init__(self, seed: int | None = None, families: Paths = ()) -> None:
        self._rng, self._families = random.Random(seed), families
        self.exercise: Exercise | None = None
        self.right = self.tried = 0
        self._hints: list[Rung] = []
        self._tried, self._settled = set[str](), set[str]()  # questions, of which each counts once
        self._revealed = False
        self._choices: dict[str, tuple[str | tuple[()], int | None]] = {ANY: ((), None)}
        for topic, members in topics(families).items():
            grades = filter(None, (family.file.grade for family in members))
            self._choices |= {topic: (topic, None)} | {f"{topic}, grade {grade}": (topic, grade) for grade in grades}
        self.topic = widgets.Dropdown(options=list(self._choices))
        self.topic.observe(lambda _: self.new(), "value")
        self.typed = widgets.Text(placeholder="Or type a question of your own", layout={"flex": "1"})
        self.answer = widgets.Text(placeholder="Your answer")
        self.question, self.verdict, self.shown, self.score = (widgets.HTML() for _ in range(4))
        actions = {
            "New question": self.new,
            "Ask": lambda: self.ask(self.typed.value),
            "Check": lambda: self.check(self.answer.value),
            "Hint": self.hint,
            "Show solution": self.reveal,
        }
        self.buttons = {name: widgets.Button(description=name) for name in actions}
        for name, action in actions.items():
            self.buttons[name].on_click(lambda _, action=action: action())
        _on_enter(self.typed, actions["Ask"])
        _on_enter(self.answer, actions["Check"])
        new, ask, *others = self.buttons.values()
        rows = [[self.topic, new, self.score], [self.typed, ask], [self.question], [self.answer, *others]]
        super().__init__([*map(widgets.HBox, rows), self.verdict, self.shown], layout={"max_width": "56em"})
        self.new()

    def new(self) -> None:
        """Pose a new question on the chosen topic."""
        topic, grade = self._choices[self.topic.value]
        self._pose(quiz(topic, 1, self._rng.getrandbits(32), families=self._families, grade=grade)[0])

    def ask(self, question: str) -> None:
        """Pose the student's own question, with the solver's answer as its key."""
        if not question.strip():
            return self._say(None, "Type a question first.")
        found = from_question(question)
        self._pose(None if isinstance(found, str) else found)
        note = found if isinstance(found, str) else "The key to this question is the solver's, and it can be wrong."
        self._say(None, note)

    def check(self, typed: str) -> None:
        """Mark an answer."""
        if not self.exercise:
            return
        try:
            option = self.exercise.mark(typed)
        except InputError as error:
            return self._say(None, str(error))
        if not option.is_attempt:
            return self._say(None, option.feedback)
        self.right += option.right and self._name() not in self._settled
        self._count()
        self._say(
            option.right, "Right." if option.right else f"Not yet. {option.feedback or 'Try again, or take a hint.'}"
        )
        if option.right:
            self.reveal()

    def hint(self) -> None:
        """Show the next hint."""
        if self._hints:
            title, lines = self._hints.pop(0)
            self._show(title, "\n".join(lines))
        self.buttons["Hint"].disabled = not self._hints

    def reveal(self) -> None:
        """The working and the tree. An answer after this earns nothing."""
        if self.exercise and not self._revealed:
            self._revealed = self.buttons["Show solution"].disabled = True
            self._settled.add(self._name())
            self._count()
            self._show("Solution", "\n".join(self.exercise.hints.solution()))
            self.shown.value += _block(self.exercise.expression.svg(), "overflow-x:auto;margin-left:7em")

    def _pose(self, exercise: Exercise | None) -> None:
        self.exercise, self._revealed = exercise, False
        self._hints = list(exercise.hints.ladder) if exercise else []
        self.answer.value = self.verdict.value = self.shown.value = self.question.value = ""
        if exercise:
            html = f"{as_html(exercise.text)}<br><small>{exercise.instruction}</small>"
            self.question.value = _block(html, "font-size:1.15em;margin:.8em 0")
        for name in "Check", "Hint", "Show solution":
            self.buttons[name].disabled = not exercise

    def _name(self) -> str:
        """The same for a question that is typed again with other capitals or spaces."""
        assert self.exercise
        return "".join(filter(str.isalnum, self.exercise.text.casefold())) + str(self.exercise.answer)

    def _count(self) -> None:
        self._tried.add(self._name())
        self.tried = len(self._tried)
        self.score.value = f"&emsp;Score: {self.right} of {self.tried}"

    def _say(self, right: bool | None, text: str) -> None:
        self.verdict.value = _block(as_html(text), f"padding:.2em .7em;border-left:4px solid {COLOURS[right]}")

    def _show(self, title: str, text: str) -> None:
        html = f"<b>{title}</b><span>{as_html(text)}</span>"
        self.shown.value += _block(html, "display:grid;grid-template-columns:7em 1fr")
