"""The tutor in Jupyter. Each button is a plain method, so it can also be driven from code."""

import random

import ipywidgets as widgets

from mwplib.errors import InputError
from mwplib.tutor.exercises import Exercise, Paths, from_question, quiz, topics
from mwplib.tutor.typeset import as_html

ANY = "Any topic"
COLOURS = {True: "#009E73", False: "#D55E00", None: "#888"}


def _block(html: str, style: str = "") -> str:
    """Jupyter would otherwise take two prices for the ends of a formula."""
    return f'<div class="mathjax_ignore tex2jax_ignore" style="line-height:1.5;margin:.2em 0;{style}">{html}</div>'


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
        self._hints: list[tuple[str, str]] = []
        self._open = self._counted = False
        self.topic = widgets.Dropdown(options=[ANY, *topics(families)])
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
        for box, name in (self.typed, "Ask"), (self.answer, "Check"):
            box.continuous_update = False  # so the Enter key sends its text
            box.observe(lambda change, name=name: change.new and actions[name](), "value")
        new, ask, *others = self.buttons.values()
        rows = [[self.topic, new, self.score], [self.typed, ask], [self.question], [self.answer, *others]]
        super().__init__([*map(widgets.HBox, rows), self.verdict, self.shown], layout={"max_width": "56em"})
        self.new()

    def new(self) -> None:
        """Pose a new question on the chosen topic."""
        topic = () if self.topic.value == ANY else self.topic.value
        self._pose(quiz(topic, 1, self._rng.getrandbits(32), families=self._families)[0])

    def ask(self, question: str) -> None:
        """Pose the student's own question, with the solver's answer as its key."""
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
        self.right += option.right and self._open
        self._count()
        self._say(
            option.right, "Right." if option.right else f"Not yet. {option.feedback or 'Try again, or take a hint.'}"
        )
        if option.right:
            self.reveal()

    def hint(self) -> None:
        """Show the next hint."""
        if self._hints:
            self._show(*self._hints.pop(0))
        self.buttons["Hint"].disabled = not self._hints

    def reveal(self) -> None:
        """The working and the tree. An answer after this earns nothing."""
        if self.exercise and self._open:
            self._open, self.buttons["Show solution"].disabled = False, True
            self._count()
            self._show("Solution", "\n".join(self.exercise.hints.solution()))
            self.shown.value += _block(self.exercise.expression.svg(), "overflow-x:auto;margin-left:7em")

    def _pose(self, exercise: Exercise | None) -> None:
        self.exercise, self._open, self._counted = exercise, bool(exercise), False
        stages = exercise.hints.stages() if exercise else {}
        self._hints = [(title * (not i), text) for title, texts in stages.items() for i, text in enumerate(texts)]
        self.answer.value = self.verdict.value = self.shown.value = self.question.value = ""
        if exercise:
            html = f"{as_html(exercise.text)}<br><small>{exercise.instruction}</small>"
            self.question.value = _block(html, "font-size:1.15em;margin:.8em 0")
        for name in "Check", "Hint", "Show solution":
            self.buttons[name].disabled = not exercise

    def _count(self) -> None:
        self.tried, self._counted = self.tried + (not self._counted), True
        self.score.value = f"&emsp;Score: {self.right} of {self.tried}"

    def _say(self, right: bool | None, text: str) -> None:
        self.verdict.value = _block(as_html(text), f"padding:.2em .7em;border-left:4px solid {COLOURS[right]}")

    def _show(self, title: str, text: str) -> None:
        html = f"<b>{title}</b><span>{as_html(text)}</span>"
        self.shown.value += _block(html, "display:grid;grid-template-columns:7em 1fr")
