import numpy as np
import torch
from scipy import special, stats
from sklearn import metrics
from torch.nn import functional

IN_NATS = {"nats": 1, "bits": np.log(2)}


def _labels(tp=0, fp=0, fn=0, tn=0):
    counts = [int(count) for count in (tp, fp, fn, tn)]
    return np.repeat([1, 0, 1, 0], counts), np.repeat([1, 1, 0, 0], counts)


def _tensor(values):
    return torch.tensor(values, dtype=torch.float64)


def _index(k, numbering):
    return k - {"from_one": 1, "from_zero": 0}[numbering]


def _pair(y, p, e, given):
    return (y, p) if given == "predictions" else (np.zeros_like(e), e)


def accuracy_from_labels(y, p, metric):
    return {"accuracy": metrics.accuracy_score, "error_rate": metrics.zero_one_loss}[metric](y, p)


def metric_from_labels(y, p, metric):
    return {
        "precision": lambda: metrics.precision_score(y, p),
        "recall": lambda: metrics.recall_score(y, p),
        "f1": lambda: metrics.f1_score(y, p),
        "specificity": lambda: metrics.recall_score(y, p, pos_label=0),
        "false_positive_rate": lambda: metrics.confusion_matrix(y, p, normalize="true")[0, 1],
        "false_negative_rate": lambda: metrics.confusion_matrix(y, p, normalize="true")[1, 0],
        "negative_predictive_value": lambda: metrics.precision_score(y, p, pos_label=0),
    }[metric]()


def accuracy_from_counts(tp, fp, fn, tn, metric):
    return accuracy_from_labels(*_labels(tp, fp, fn, tn), metric)


def precision_from_counts(tp, fp, fn, tn):
    return metric_from_labels(*_labels(tp, fp, fn, tn), "precision")


def recall_from_counts(tp, fp, fn, tn):
    return metric_from_labels(*_labels(tp, fp, fn, tn), "recall")


def specificity(tp, fp, fn, tn):
    return metric_from_labels(*_labels(tp, fp, fn, tn), "specificity")


def false_positive_rate(tp, fp, fn, tn):
    return metric_from_labels(*_labels(tp, fp, fn, tn), "false_positive_rate")


def false_negative_rate(tp, fp, fn, tn):
    return metric_from_labels(*_labels(tp, fp, fn, tn), "false_negative_rate")


def negative_predictive_value(tp, fp, fn, tn):
    return metric_from_labels(*_labels(tp, fp, fn, tn), "negative_predictive_value")


def f1_from_counts(tp, fp, fn, tn):
    return metric_from_labels(*_labels(tp, fp, fn, tn), "f1")


def balanced_accuracy(tp, fp, fn, tn, tpr, tnr, given):
    if given == "rates":
        tp, tn = round(100 * tpr), round(100 * tnr)
        fn, fp = 100 - tp, 100 - tn
    return metrics.balanced_accuracy_score(*_labels(tp, fp, fn, tn))


def confusion_matrix_metric(C, layout, metric):
    cells = {
        "actual_rows_positive_first": "tp fn fp tn",
        "predicted_rows_positive_first": "tp fp fn tn",
        "actual_rows_negative_first": "tn fp fn tp",
        "predicted_rows_negative_first": "tn fn fp tp",
    }[layout]
    return metric_from_labels(*_labels(**dict(zip(cells.split(), C.ravel(), strict=True))), metric)


def accuracy_from_matrix(C, metric):
    y, p = (np.repeat(axis.ravel(), C.ravel().astype(int)) for axis in np.indices(C.shape))
    return accuracy_from_labels(y, p, metric)


def hit_rate(k, n, counted, metric):
    y, p = _labels(tp=k, fn=n - k) if counted == "hits" else _labels(tp=n - k, fn=k)
    return accuracy_from_labels(y, p, "accuracy" if metric == "success_rate" else metric)


def metric_from_totals(tp, predicted, actual, metric):
    return metric_from_labels(*_labels(tp, predicted - tp, actual - tp), metric)


def f_beta(p, r, beta, weighting):
    beta = {"given_beta": beta, "f2": 2, "f_half": 0.5}[weighting]
    return metrics.fbeta_score([1, 0, 1], [1, 1, 0], beta=beta, sample_weight=[1, 1 / p - 1, 1 / r - 1])


def macro_average(x):
    return np.mean(x)


def intersection_over_union(overlap, a, b):
    return metrics.jaccard_score(*_labels(overlap, a - overlap, b - overlap))


def squared_error_loss(y, p, e, given, reduction):
    y, p = _pair(y, p, e, given)
    loss = functional.mse_loss(_tensor(p), _tensor(y), reduction=reduction.removeprefix("half_"))
    return loss / 2 if reduction.startswith("half_") else loss


def root_mean_squared_error(y, p, e, mse, sse, m, given):
    if given in ("predictions", "residuals"):
        return np.sqrt(metrics.mean_squared_error(*_pair(y, p, e, given)))
    return np.sqrt(mse if given == "mean_square" else sse / m)


def mean_absolute_error(y, p, e, given, reduction):
    return functional.l1_loss(*map(_tensor, _pair(y, p, e, given)), reduction=reduction)


def squared_error_single(y, p, scale):
    return functional.mse_loss(_tensor(p), _tensor(y)) / {"full": 1, "half": 2}[scale]


def r_squared(y, p):
    return metrics.r2_score(y, p)


def r_squared_from_sums(rss, tss):
    y = np.sqrt(tss / 2) * np.array([-1, 1])
    return metrics.r2_score(y, y + np.sqrt(rss / 2))


def binary_cross_entropy(y, p, label, unit):
    y = {"given_as_number": y, "positive": 1, "negative": 0}[label]
    return functional.binary_cross_entropy(_tensor(p), _tensor(y)) / IN_NATS[unit]


def mean_binary_cross_entropy(y, p, reduction, unit):
    return functional.binary_cross_entropy(_tensor(p), _tensor(y), reduction=reduction) / IN_NATS[unit]


def cross_entropy_from_logits(z, k, numbering, unit):
    return functional.cross_entropy(_tensor(z), torch.tensor(_index(k, numbering))) / IN_NATS[unit]


def cross_entropy_of_class(p, k, numbering, unit):
    return metrics.log_loss([_index(k, numbering)], [p], labels=range(len(p))) / IN_NATS[unit]


def true_class_loss(p, unit):
    return metrics.log_loss([1], [p], labels=[0, 1]) / IN_NATS[unit]


def cross_entropy_one_hot(y, p, unit):
    return functional.cross_entropy(_tensor(p).log(), _tensor(y)) / IN_NATS[unit]


def cross_entropy_of_distributions(p, q, unit):
    return (stats.entropy(p) + stats.entropy(p, q)) / IN_NATS[unit]


def hinge_from_score(y, score, margin, label, form):
    y = {"given_as_number": y, "positive": 1, "negative": -1, "included_in_score": 1}[label]
    loss = functional.margin_ranking_loss(_tensor(score), _tensor(0), _tensor(y), margin=margin)
    return loss ** {"plain": 1, "squared": 2}[form]


def huber_loss(y, p, e, delta, given):
    return special.huber(delta, p - y if given == "prediction" else e)


def perplexity(loss, total, n, given, unit):
    return {"nats": np.exp, "bits": np.exp2}[unit](loss if given == "loss_per_token" else total / n)
