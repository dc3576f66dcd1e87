"""A word problem with its solution."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from ..expression import Expression, Value
from ..text import Quantity, find_quantities, tag

ARITHMETIC = "arithmetic"  # the kind of every question that is of no course family
# In a tagged text: the operators and brackets between two numbers, and a sign that changes the number that it touches.
SIGNS = re.compile(r"(?<=\d>)[ )]*[-+*/^<>=][-+ (]*(?=<n\d)|√|(?<=\d>)[²³%]|(?<=\d>)!(?= ?[-+*/?])|(?<=\d>)\)*[²³]")
SAME_SIGNS = str.maketrans("−×÷[]", "-*/()")


@dataclass(frozen=True)
class Problem:
    """`expression` refers to the `quantities` by name. It is None where a corpus gives only the answer."""

    id: str
    text: str
    quantities: tuple[Quantity, ...]
    expression: Expression | None
    answer: Value
    topic: str = ""
    corpus: str = ""
    group: str = ""  # problems that a grouped split keeps on one side
    written: str = ""  # the expression in tags as the corpus wrote it, spare brackets included
    also_right: tuple[Value, ...] = ()  # other answers that a key accepts
    one_means_yes: bool = False  # the key says only whether the answer is 1

    @classmethod
    def unsolved(cls, text: str, number_words: bool = True) -> "Problem":
        """A question to put to a model."""
        return cls("", text, find_quantities(text, number_words), None, float("nan"))

    @property
    def gold(self) -> Expression:
        if self.expression is None:
            raise ValueError(f"problem {self.id} has an answer but no expression")
        return self.expression

    @property
    def values(self) -> dict[str, Fraction]:
        return {quantity.name: quantity.value for quantity in self.quantities}

    @property
    def tagged(self) -> str:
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
        if notation == "infix" and self.written:
            return self.written
        return self.gold.to(notation.removeprefix("canonical-"))
