"""A Transformer's checkpoint."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from mwplib.bench.trained.inspection import Attention, Inspection
from mwplib.expression import ExpressionError, parse
from mwplib.models import vocabulary
from mwplib.models.transformer import decoding
from mwplib.models.transformer.model import Transformer
from mwplib.models.transformer.packing import Example
from mwplib.problem import Problem
from mwplib.study.runs import TransformerRun


def load(run: TransformerRun, checkpoint: Path) -> Callable[[str], Inspection]:
    """A function that puts a question to it."""
    model = Transformer(run.size, run.dropout)
    model.restore(checkpoint)

    def inspect(question: str) -> Inspection:
        problem = Problem.unsolved(question, run.number_words)
        [source] = vocabulary.encode_texts([problem.tagged])
        ranked, targets = [], []
        for tokens, probability in decoding.beam_search(model, source):
            with suppress(ExpressionError):  # a Transformer may write anything
                ranked.append(
                    (parse(vocabulary.decode_expression(tokens), run.notation.rpartition("-")[2]), probability)
                )
                targets.append(tokens)
        if not targets:
            return Inspection.of(problem, [], None)
        written = [vocabulary.TARGET_PIECES[token] for token in targets[0]]
        pieces = [*vocabulary.pieces(problem.tagged), "[end]"][-len(source) :]
        return Inspection.of(problem, ranked, Attention(written, pieces, model.attention(Example(source, targets[0]))))

    return inspect
