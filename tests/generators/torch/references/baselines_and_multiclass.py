"""References for baselines, multiclass metrics and adjusted R squared."""

import numpy as np
import torch
from scipy import stats
from sklearn import metrics


def majority_baseline(a, b, n, given, metric):
    large, small = {"both_classes": (a, b), "minority_and_total": (n - b, b), "majority_and_total": (a, n - a)}[given]
    y = np.repeat([0, 1], [int(large), int(small)])
    score = metrics.accuracy_score if metric == "accuracy" else metrics.zero_one_loss
    return score(y, np.zeros_like(y))


def class_metric_from_matrix(C, k, layout, metric):
    rows, columns = np.indices(C.shape).reshape(2, -1)
    y, p = (rows, columns) if layout == "actual_rows" else (columns, rows)
    return getattr(metrics, f"{metric}_score")(y, p, sample_weight=C.ravel(), average=None)[k - 1]


def multiclass_hinge_loss(z, k, margin, numbering):
    target = torch.tensor([k - (numbering == "from_one")])
    scores = torch.tensor(z, dtype=torch.float64)[None]
    return len(z) * torch.nn.functional.multi_margin_loss(scores, target, margin=margin).item()


def adjusted_r_squared(r, rss, tss, n, d, given):
    if given == "r_squared":
        rss, tss = 1 - r, 1
    return 1 - (rss / (n - d - 1)) / (tss / (n - 1))


def count_from_rate(n, rate, share):
    return stats.binom.mean(n, rate if share == "the_rate" else 1 - rate)


def batch_true_class_loss(p, reduction, unit):
    logs = torch.tensor(np.log2(p) if unit == "bits" else np.log(p))[:, None]
    target = torch.zeros(len(p), dtype=torch.long)
    return torch.nn.functional.nll_loss(logs, target, reduction=reduction).item()
