"""One sub-word vocabulary for every run, so that pre-trained weights fit every seed and notation.

It begins with the pieces that expressions are spelt in, and the decoder chooses among those alone.
`python -m mwplib.models.vocabulary` learns it again.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import takewhile

from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, trainers

from mwplib.expression import Expression, syntax
from mwplib.paths import PACKAGE_DATA

FILE = PACKAGE_DATA / "vocabulary.txt"
SIZE = 8192
MAX_TOKENS = 512  # a longer text keeps its end, where the question is
PAD, START, END, UNKNOWN, MASK = range(5)
TAGS = [f"<n{index}>" for index in range(1, 21)]
TARGET_PIECES = [
    *("[pad]", "[start]", "[end]", "[unknown]", "[mask]"),
    *TAGS,
    *("+", "-", "*", "/", "^", "(", ")", "neg"),
    *"0123456789",
    *(f"##{character}" for character in "0123456789./"),
]


def _tokenizer(pieces: Sequence[str]) -> Tokenizer:
    tokenizer = Tokenizer(models.WordPiece({piece: i for i, piece in enumerate(pieces)}, unk_token="[unknown]"))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=True)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return tokenizer


@cache
def _tokenizers() -> tuple[Tokenizer, Tokenizer]:
    source, target = _tokenizer(FILE.read_text(encoding="utf-8").split()), _tokenizer(TARGET_PIECES)
    source.add_tokens(TAGS)
    target.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    return source, target


def text_tokenizer() -> Tokenizer:
    """The tokenizer of questions and reviews."""
    return _tokenizers()[0]


def pieces(tagged: str) -> list[str]:
    """The sub-words of a tagged text."""
    return text_tokenizer().encode(tagged).tokens


def encode_texts(tagged: Sequence[str]) -> list[list[int]]:
    """The tokens of each tagged text, with the end mark."""
    return [[*encoding.ids, END][-MAX_TOKENS:] for encoding in text_tokenizer().encode_batch(list(tagged))]


def encode_expression(text: str) -> list[int]:
    """The decoder's tokens for an expression in any notation, with the end mark."""
    spaced = " ".join(syntax.tokens(text)) if "(" in text else text
    spaced = re.sub(r"\((\S+)\)", r"( \1 )", spaced)  # the constant (1/3) is one token to the parser
    return [*_tokenizers()[1].encode(re.sub(r"\bn\d+", r"<\g<0>>", spaced)).ids, END]


def can_spell(expression: Expression) -> bool:
    """Whether the decoder has a piece for each part of it. It has none for `sqrt`, `max` or a comparison."""
    return UNKNOWN not in encode_expression(expression.to("postfix"))


def decode_expression(ids: Iterable[int]) -> str:
    """The inverse of `encode_expression`. Tokens after the end mark are dropped."""
    written = " ".join(TARGET_PIECES[i] for i in takewhile(lambda i: i != END, ids))
    return re.sub(r" ##|[<>]", "", written)


def learn(texts: Iterable[str]) -> list[str]:
    """A WordPiece vocabulary for `texts`."""
    tokenizer = _tokenizer(TARGET_PIECES)
    trainer = trainers.WordPieceTrainer(vocab_size=SIZE, special_tokens=TARGET_PIECES[:5], limit_alphabet=70)
    tokenizer.train_from_iterator(texts, trainer)
    learnt = tokenizer.get_vocab()
    return list(dict.fromkeys([*TARGET_PIECES, *sorted(learnt, key=learnt.__getitem__)]))[:SIZE]


if __name__ == "__main__":
    from mwplib.corpora import imdb
    from mwplib.generators import toy_stories

    corpus = [*imdb.sentences(imdb.reviews()), *(problem.text for problem in toy_stories.generate(5000))]
    FILE.write_text("\n".join(learn(corpus)) + "\n", encoding="utf-8")
