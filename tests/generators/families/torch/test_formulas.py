"""Each family's formula against an implementation that owes nothing to it: torch, SciPy or scikit-learn."""

import random
from itertools import islice

import numpy as np
import pytest
import torch
from scipy import linalg, optimize, signal, spatial, special, stats
from sklearn import linear_model, metrics, preprocessing, tree
from torch import nn
from torch.nn import functional

from mwplib.generators.families import built_in


def tensor(*values):
    return torch.tensor(np.array(values, float))


def linear(x, weights, bias=0.0):
    return float(functional.linear(tensor(*x), tensor(weights), tensor(bias)))


def relu(z):
    return functional.relu(tensor(z))


def weights(module):
    return sum(weight.numel() for weight in module.parameters())


def minimise(start, loss, rate, momentum=0.0, velocity=None):
    weight = tensor(start).requires_grad_()
    optimizer = torch.optim.SGD([weight], rate, momentum)
    optimizer.state[weight]["momentum_buffer"] = None if velocity is None else tensor(velocity)
    loss(weight).sum().backward()
    optimizer.step()
    return weight.item()


def gd_step(theta, eta, k, a, b, **_):
    return minimise(theta, lambda weight: (a * weight + b) ** k, eta)


def chain(x, w1, o1, u1, w2, o2, u2, **_):
    return linear([linear([x, o1], [w1, u1]), o2], [w2, u2])


def two_hidden(x1, x2, w1, w2, b1, b2, v1, v2, c, **_):
    return linear([linear([x1], [w1], b1), linear([x2], [w2], b2)], [v1, v2], c)


def conv_length(n, f, s=1, padding=0, **_):
    return nn.Conv1d(1, 1, int(f), int(s), padding)(torch.zeros(1, int(n))).shape[1]


def pool_length(n, s, f, **_):
    """Zeros are added on the right, so that a window starts at every stride."""
    return functional.max_pool1d(torch.zeros(1, int(n + f - 1)), int(f), int(s)).shape[1]


def confusion(metric):
    return lambda tp, fp, fn, tn, **_: metric([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=[tp, fp, fn, tn])


def impurity(criterion, counts):
    classes = np.arange(len(counts))
    return tree.DecisionTreeClassifier(criterion=criterion).fit(classes[:, None], classes, counts).tree_.impurity[0]


def ridge_solve_y(x, y, x3, theta, lam, **_):
    def fitted(missing):  # scikit-learn sums the three squared errors, where the family takes their mean
        return linear_model.Ridge(3 * lam, fit_intercept=False).fit(np.c_[[*x, x3]], [*y, missing]).coef_[0]

    return optimize.brentq(lambda missing: fitted(missing) - theta, -100, 100)


def perceptron_update(theta, x, y, **_):
    model = linear_model.Perceptron(fit_intercept=False).partial_fit([0 * x], [y], classes=[-1, 1])
    model.coef_ = np.array([theta])
    return model.partial_fit([x], [y]).coef_[0, 0]


def parallel(u, v, **_):
    return len(linalg.orth(np.c_[u, v]).T) == 1


def toward(q, target, rate):
    return minimise(q, lambda weight: functional.mse_loss(weight, tensor(target)) / 2, rate)


REFERENCES = {
    "affine_score": lambda x, theta, theta0, **_: linear(x, theta, theta0),
    "bellman_backup": lambda r, gamma, p, v1, v2, **_: stats.bernoulli(p).expect(
        lambda k: r + gamma * np.where(k, v1, v2)
    ),
    "classify_point": lambda theta, p, **_: torch.sign(tensor(linear(p, theta))),
    "conv_length": conv_length,
    "conv_weight_count": lambda f, channels, filters, **_: weights(nn.Conv2d(int(channels), int(filters), int(f))),
    "cosine_similarity": lambda u, v, **_: 1 - spatial.distance.cosine(u, v),
    "dense_weight_count": lambda m, n, **_: weights(nn.Linear(int(m), int(n))),
    "euclidean_distance": lambda u, v, **_: spatial.distance.euclidean(u, v),
    "f1_score": lambda p, r, **_: confusion(metrics.f1_score)(1, 1 / p - 1, 1 / r - 1, 1),
    "filter_dot": lambda w, x, **_: functional.conv1d(tensor(x), tensor([w])),
    "filter_dot_relu": lambda w, x, **_: functional.conv1d(tensor(x), tensor([w])).relu(),
    "gd_step_loss": lambda **q: (q["a"] * gd_step(**q) + q["b"]) ** q["k"],
    "gd_step_theta": gd_step,
    "gini_impurity": lambda counts, **_: impurity("gini", counts),
    "hinge_loss": lambda theta, x, theta0, y, **_: metrics.hinge_loss(
        [y, -y], np.array([1, -1]) * linear(x, theta, theta0)
    ),
    "maxpool_length": pool_length,
    "mean_squared_error": lambda p, y, **_: metrics.mean_squared_error(y, p),
    "mistake_bound": lambda R, gamma, **_: tensor(R).div(gamma).square(),  # a theorem, which no library computes
    "momentum_step": lambda w, eta, beta, v, g, **_: minimise(w, lambda weight: g * weight, eta, beta, v),
    "nll_loss": lambda theta, theta0, x, y, **_: functional.binary_cross_entropy_with_logits(
        tensor(linear([x], [theta], theta0)), tensor(y)
    ),
    "nn_forward_linear": chain,
    "nn_forward_two_hidden": two_hidden,
    "nn_relu_chain": lambda **q: relu(chain(**q)),
    "nn_relu_two_hidden": lambda **q: relu(two_hidden(**q)),
    "node_entropy": lambda count, positives, **_: impurity("entropy", [positives, count - positives]),
    "perceptron_update": perceptron_update,
    "point_margin": lambda theta, theta0, x, y, **_: y * np.sign(theta) * (x - np.roots([theta, theta0])[0]),
    "precision": confusion(metrics.precision_score),
    "q_learning_step": lambda q, alpha, r, gamma, next, **_: toward(q, r + gamma * next.max(), alpha),
    "q_update": lambda q, a, t, **_: toward(q, t, a),
    "recall": confusion(metrics.recall_score),
    "region_entropy": lambda total, right, positives, **_: stats.entropy(
        [positives, total - right - positives], base=2
    ),
    "ridge_mse": lambda x, y, theta, lam, **_: metrics.mean_squared_error(y, theta * x) + lam * linalg.norm(theta) ** 2,
    "ridge_solve_y": ridge_solve_y,
    "rnn_state": lambda x, w, s0, **_: signal.lfilter([1], [1, -w], [s0, *x])[-1],
    "same_classifier": lambda u, v, **_: spatial.distance.cosine(u, v) < 1e-12,
    "same_hyperplane": parallel,
    "same_padding": lambda n, f, **_: next(each for each in range(99) if conv_length(n, f, padding=each) == n),
    "sigmoid": lambda z, **_: special.expit(z),
    "softmax": lambda z, **_: special.softmax(z)[0],
    "squared_affine": lambda a, theta, b, **_: functional.mse_loss(tensor(linear([theta], [a], b)), tensor(0)),
    "standard_score": lambda x, mu, sigma, **_: (
        preprocessing.StandardScaler().fit([[mu - sigma], [mu + sigma]]).transform([[x]])
    ),
    "state_machine_max": lambda x, s0, c, **_: c * tensor(s0, *x).cummax(0).values[-1],
    "strided_conv_length": conv_length,
    "vector_norm": lambda x, **_: linalg.norm(x),
}


@pytest.mark.parametrize("name", built_in())
def test_the_formula_agrees_with_a_library(name):
    answers = set()
    for values, unrolled, answer in islice(built_in()[name].value_sets(random.Random(0)), 40):
        given = {
            key: np.array([values[f"{key}[{i + 1}]"] for i in range(*shape)], float) if shape else float(values[key])
            for key, shape in unrolled.case.shapes
        }
        assert float(answer) == pytest.approx(
            np.asarray(REFERENCES[name](**given), float).item(), rel=1e-6, abs=1e-9
        ), given
        answers.add(answer)
    assert len(answers) > 1
