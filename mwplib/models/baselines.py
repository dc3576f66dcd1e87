"""Systems that learn nothing. A model has shown skill only so far as it beats them."""

from collections import Counter
from collections.abc import Sequence

from mwplib.expression import Expression
from mwplib.problem import Problem


def majority(train: Sequence[Problem], test: Sequence[Problem]) -> list[Expression]:
    """The commonest expression in training, whatever the problem."""
    return [Counter(problem.gold for problem in train).most_common(1)[0][0]] * len(test)


def nearest_neighbour(train: Sequence[Problem], test: Sequence[Problem]) -> list[Expression]:
    """The expression of the training problem whose wording is nearest, by TF-IDF over words and pairs of words."""
    from sklearn.feature_extraction.text import TfidfVectorizer  # slow to import, and the explorer needs none of it
    from sklearn.metrics import pairwise_distances_argmin

    votes: dict[str, Counter[Expression]] = {}
    for problem in train:
        votes.setdefault(problem.wording, Counter())[problem.gold] += 1
    vectorizer = TfidfVectorizer(ngram_range=(1, 2), token_pattern=r"\S+")
    known = vectorizer.fit_transform(list(votes))
    nearest = pairwise_distances_argmin(vectorizer.transform([p.wording for p in test]), known, metric="cosine")
    expressions = [counts.most_common(1)[0][0] for counts in votes.values()]
    return [expressions[index] for index in nearest]
