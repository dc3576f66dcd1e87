"""A word problem with its solution."""

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from mwplib.expression import Expression, Value
from mwplib.text import Quantity, find_quantities, tag

ARITHMETIC = "arithmetic"  # the kind of every question that is of no course family
# In a tagged text: the operators and brackets between two numbers, and a sign that changes the number that it touches.
SIGNS = re.compile(r"(?<=\d>)[ )]*[-+*/^<>=][-+ (]*(?=<n\d)|√|(?<=\d>)[²³%]|(?<=\d>)!(?= ?[-+*/?])|(?<=\d>)\)*[²³]")
SAME_SIGNS = str.maketrans("−×÷[]", "-*/()")


@dataclass(frozen=True)
class Problem:
    """A word problem, with its solution if that is known.

    Attributes:
        id: Its name in its corpus.
        text: The story and the question.
        quantities: The numbers in the text, named `n1`, `n2`, ….
        expression: The solution, in those names. It is None where a corpus gives only the answer.
        answer: The right value, or NaN if it is unknown.

    >>> problem = Problem.unsolved("Ines has sixteen beads and loses 7. How many are left?")
    >>> problem.tagged
    'Ines has <n1> beads and loses <n2>. How many are left?'
    >>> problem.values
    {'n1': Fraction(16, 1), 'n2': Fraction(7, 1)}
    """

    id: str
    text: str
    quantities: tuple[Quantity, ...]
    expression: Expression | None
    answer: Value
    topic: str = ""
    corpus: str = ""
    group: str = ""  # problems that a grouped split keeps on one side
    written: str = ""  # the expression in tags as the corpus wrote it, spare brackets included
    equation: str = field(default="", compare=False, kw_only=True)  # the same as the raw string, in numbers
    also_right: tuple[Value, ...] = ()  # other answers that a key accepts
    one_means_yes: bool = False  # the key says only whether the answer is 1

    @classmethod
    def unsolved(cls, text: str, number_words: bool = True) -> "Problem":
        """A question to put to a model."""
        return cls("", text, find_quantities(text, number_words), None, float("nan"))

    def with_quantities(self) -> "Problem":
        """With the quantities of its text, if it came without them."""
        return self if self.quantities else replace(self, quantities=find_quantities(self.text))

    def without_key(self) -> "Problem":
        """Its id, text and quantities, and nothing that would give its answer away."""
        return Problem(self.id, self.text, self.quantities, None, float("nan"))

    @property
    def gold(self) -> Expression:
        """The expression of a problem that must have one."""
        if self.expression is None:
            raise ValueError(f"problem {self.id} has an answer but no expression")
        return self.expression

    @property
    def values(self) -> dict[str, Fraction]:
        """The value of each quantity, by its name."""
        return {quantity.name: quantity.value for quantity in self.quantities}

    @property
    def tagged(self) -> str:
        """The text, with `<n1>`, `<n2>`, … in place of its numbers."""
        return tag(self.text, self.quantities)

    @cached_property
    def wording(self) -> str:
        """The text without its numbers, case, spacing and punctuation."""
        return " ".join(re.findall(r"#|[^\W_]+", re.sub(r"<n\d+>", " # ", self.tagged).lower()))

    @property
    def fingerprint(self) -> tuple[str, tuple[Fraction, ...], str]:
        """Equal for two copies of one problem: the same wording, the same numbers and the same signs between them."""
        signs = ",".join(SIGNS.findall(self.tagged.translate(SAME_SIGNS))).replace(" ", "")
        return self.wording, tuple(quantity.value for quantity in self.quantities), signs

    def target(self, notation: str) -> str:
        """The gold expression in tags: `infix` as the corpus wrote it, `canonical-infix` printed from the tree."""
        if notation in ("infix", "authors-infix") and self.written:
            return self.written
        return self.gold.to(notation.rpartition("-")[2])
