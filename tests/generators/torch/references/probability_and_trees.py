import numpy as np
from scipy import special, stats
from sklearn import metrics
from sklearn.naive_bayes import BernoulliNB, MultinomialNB
from sklearn.tree import DecisionTreeClassifier

LOG_BASES = {"bits": 2, "nats": np.e}


def _root(counts, criterion):
    """The impurity that scikit-learn finds in a node with these class weights."""
    tree = DecisionTreeClassifier(criterion=criterion)
    return tree.fit(np.zeros((len(counts), 1)), np.arange(len(counts)), sample_weight=counts).tree_.impurity[0]


def _tosses(given, k, n, failures, x):
    if given == "outcomes":
        return x
    return np.repeat([1, 0], [k, n - k if given == "count_of_total" else failures])


def _table(children, left, right, third, parent):
    return np.array(
        {"two": [left, right], "three": [left, right, third], "parent_and_one": [left, parent - left]}[children]
    )


def _weighted(given, h, sizes, shares):
    return np.average(h, weights={"sizes": sizes, "shares": shares, "equal_sizes": None}[given])


def bayes_posterior(prior, tpr, fpr, specificity, fnr, given, result):
    hit = 1 - fnr if given == "both_error_rates" else tpr
    alarm = {"specificity": 1 - specificity, "one_accuracy": 1 - tpr}.get(given, fpr)
    weights = [prior * hit, prior * (1 - hit), (1 - prior) * alarm, (1 - prior) * (1 - alarm)]
    flagged = [1, 0, 1, 0] if result == "positive" else [0, 1, 0, 1]
    return metrics.precision_score([1, 1, 0, 0], flagged, sample_weight=weights)


def bayes_rule(likelihood, prior, evidence):
    return likelihood * prior / evidence


def total_probability(prior, p, q, specificity, other):
    return np.average([p, 1 - specificity if other == "specificity" else q], weights=[prior, 1 - prior])


def total_probability_of_cases(prior, p):
    return np.average(p, weights=prior)


def posterior_of_cases(prior, p, k):
    return special.softmax(np.log(prior) + np.log(p))[k - 1]


def conditional_probability(joint, marginal, both, count, given):
    return both / count if given == "counts" else joint / marginal


def joint_probability(p, each, trials, given):
    return np.prod(p) if given == "several_events" else stats.binom.pmf(trials, trials, each)


def union_probability(a, b, joint, overlap):
    return {"given": a + b - joint, "independent": 1 - (1 - a) * (1 - b), "exclusive": a + b}[overlap]


def at_least_one(p, n, outcome):
    return stats.binom.pmf(0, n, p) if outcome == "none" else stats.binom.sf(0, n, p)


def expected_value(x, p, moment):
    return stats.rv_discrete(values=(x, p)).moment(1 if moment == "mean" else 2)


def discrete_variance(x, p, spread):
    variable = stats.rv_discrete(values=(x, p))
    return variable.var() if spread == "variance" else variable.std()


def bernoulli_moment(p, n, moment):
    variable = stats.binom(n, p)
    return {"mean": variable.mean, "variance": variable.var, "standard_deviation": variable.std}[moment]()


def binomial_probability(n, k, p, chance):
    return stats.binom.pmf(k, n, 0.5 if chance == "fair" else p)


def bernoulli_mle(given, k, n, failures, x):
    return np.mean(_tosses(given, k, n, failures, x))


def bernoulli_likelihood(given, k, n, failures, x, p, scale):
    log = stats.bernoulli.logpmf(_tosses(given, k, n, failures, x), p).sum()
    return {"likelihood": np.exp(log), "log_likelihood": log, "negative_log_likelihood": -log}[scale]


def laplace_smoothing(count, total, V, alpha, values, occurrences):
    counts = np.zeros((1, 2 if values == "binary" else V))
    counts[0, 0] = 0 if occurrences == "never" else count
    counts[0, 1] = total - counts[0, 0]
    return np.exp(MultinomialNB(alpha=alpha).fit(counts, [0]).feature_log_prob_[0, 0])


def beta_posterior(a, b, k, n, failures, given, estimate):
    a, b = a + k, b + (n - k if given == "count_of_total" else failures)
    return stats.beta.mean(a, b) if estimate == "mean" else (a - 1) / (a + b - 2)


def naive_bayes_score(prior, p, scale):
    log = np.log(prior) + np.log(p).sum()
    return log if scale == "log" else np.exp(log)


def naive_bayes_posterior(prior, p, q, priors):
    present = np.ones((2, len(p)))
    model = BernoulliNB(class_prior=[0.5, 0.5] if priors == "equal" else [prior, 1 - prior]).fit(present, [0, 1])
    model.feature_log_prob_ = np.log([p, q])
    return model.predict_proba(present)[0, 0]


def gaussian_density(x, mu, s, spread, scale):
    variable = stats.norm(mu, np.sqrt(s) if spread == "variance" else s)
    return variable.pdf(x) if scale == "density" else variable.logpdf(x)


def poisson_probability(rate, t, k, events):
    return stats.poisson.pmf(0 if events == "none" else k, rate * t)


def odds_from_probability(p, scale):
    return special.logit(p) if scale == "log_odds" else np.exp(special.logit(p))


def entropy_of_distribution(p, unit):
    return stats.entropy(p, base=LOG_BASES[unit])


def entropy_of_counts(counts, unit):
    return stats.entropy(counts, base=LOG_BASES[unit])


def binary_entropy(p, k, n, given, unit):
    return stats.bernoulli.entropy(p if given == "probability" else k / n) / np.log(LOG_BASES[unit])


def uniform_entropy(n, unit):
    return stats.entropy(np.ones(n), base=LOG_BASES[unit])


def kl_divergence(p, q, direction, unit):
    return stats.entropy(*((p, q) if direction == "forward" else (q, p)), base=LOG_BASES[unit])


def gini_of_distribution(p):
    return _root(p, "gini")


def binary_gini(p, k, n, failures, given):
    return _root({"probability": [p, 1 - p], "count_of_total": [k, n - k], "both_counts": [k, failures]}[given], "gini")


def misclassification_impurity(counts, p, k, n, given):
    weights = {"counts": counts, "proportions": p, "count_of_total": [k, n - k]}[given]
    labels = np.arange(len(weights))
    return metrics.zero_one_loss(labels, np.full(len(labels), np.argmax(weights)), sample_weight=weights)


def information_gain(children, left, right, third, parent, unit):
    table = _table(children, left, right, third, parent)
    return metrics.mutual_info_score(None, None, contingency=table) / np.log(LOG_BASES[unit])


def gain_from_impurities(parent, h, sizes, shares, after, given):
    return parent - (after if given == "weighted_average" else _weighted(given, h, sizes, shares))


def weighted_child_impurity(h, sizes, shares, given):
    return _weighted(given, h, sizes, shares)


def split_gini(children, left, right, third, parent, measure):
    table = _table(children, left, right, third, parent)
    after = np.average([_root(row, "gini") for row in table], weights=table.sum(axis=1))
    return after if measure == "weighted_impurity" else _root(table.sum(axis=0), "gini") - after


def tree_size(depth, b, counted):
    levels = [b**level for level in range(depth + 1)]
    return {"leaves": levels[-1], "all_nodes": sum(levels), "internal_nodes": sum(levels[:-1])}[counted]


def adaboost_weight(error, accuracy, k, n, given, factor):
    right = {"error": 1 - error, "accuracy": accuracy, "count_of_total": 1 - k / n}[given]
    return special.logit(right) * (0.5 if factor == "half" else 1)
