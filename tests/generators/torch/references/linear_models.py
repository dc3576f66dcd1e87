import numpy as np
import torch
from scipy import optimize, special, stats
from sklearn import linear_model, metrics
from sklearn.dummy import DummyClassifier
from sklearn.metrics import pairwise
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier


def _fitted(model, w, b, classes=(0, 1)):
    model.coef_, model.intercept_, model.classes_ = np.atleast_2d(w), np.array([b], float), np.array(classes)
    return model


def _sample(var_x, var_y, cov):
    """Four points with exactly these moments."""
    white = np.array([[1, 1, -1, -1], [1, -1, 1, -1]])
    return np.linalg.cholesky([[var_x, cov], [cov, var_y]]) @ white


def _perceptron_step(w, b, x, y, lr):
    model = linear_model.Perceptron(eta0=lr)
    model = _fitted(model, np.array(w, float), b, (-1, 1)).partial_fit([x], [y])
    return model.coef_[0], model.intercept_[0]


def linear_prediction(w, x, b):
    return _fitted(linear_model.LinearRegression(), w, b).predict([x]).item()


def line_prediction(w, x, b):
    return np.polyval([w, b], x)


def polynomial_prediction(w, x, order):
    return np.polyval(w, x) if order == "constant_last" else np.polynomial.polynomial.polyval(x, w)


def residual(y, p, kind):
    return {
        "observed_minus_predicted": y - p,
        "predicted_minus_observed": p - y,
        "squared": metrics.mean_squared_error([y], [p]),
        "absolute": metrics.mean_absolute_error([y], [p]),
    }[kind]


def line_residual(w, b, x, y, kind):
    return residual(y, np.polyval([w, b], x), kind)


def line_cost(x, y, w, b, divisor):
    reduction = "mean" if divisor.endswith("mean") else "sum"
    loss = torch.nn.functional.mse_loss(torch.tensor(np.polyval([w, b], x)), torch.tensor(y), reduction=reduction)
    return loss / 2 if divisor.startswith("half") else loss


def least_squares_slope(x, y, line):
    return linear_model.LinearRegression(fit_intercept=line == "with_intercept").fit(x[:, None], y).coef_[0]


def least_squares_intercept(x, y):
    return stats.linregress(x, y).intercept


def slope_from_moments(cov, vx, vy, spread):
    return stats.linregress(*_sample(vx if spread == "variance" else vx**2, vy, cov)).slope


def slope_from_correlation(r, sx, sy, spread):
    var_x, var_y = (sx, sy) if spread == "variance" else (sx**2, sy**2)
    return stats.linregress(*_sample(var_x, var_y, r * np.sqrt(var_x * var_y))).slope


def intercept_from_means(w, mx, my):
    return stats.linregress([mx - 1, mx + 1], [my - w, my + w]).intercept


def l2_penalty(w, lam, loss, m, scaling):
    return loss + lam * np.linalg.norm(w) ** 2 / {"lambda": 1, "half_lambda": 2, "lambda_over_2m": 2 * m}[scaling]


def l1_penalty(w, lam, loss):
    return loss + lam * np.linalg.norm(w, 1)


def ridge_weight_1d(x, y, lam, errors):
    weights = np.full(len(x), 1 if errors == "summed" else 1 / len(x))
    return linear_model.Ridge(alpha=lam, fit_intercept=False).fit(x[:, None], y, weights).coef_[0]


def bias_variance_error(bias, var, noise, bias_given, noise_given):
    offset = np.sqrt(bias) if bias_given == "squared" else bias
    noise_variance = noise if noise_given == "variance" else noise**2
    return stats.norm(offset, np.sqrt(var + noise_variance)).moment(2)


def logistic_probability(w, x, b, outcome):
    return _fitted(linear_model.LogisticRegression(), w, b).predict_proba([x])[0, int(outcome == "positive")]


def logistic_probability_1d(w, x, b, outcome):
    return logistic_probability([float(w)], [x], b, outcome)


def decision_boundary_1d(w, b, threshold):
    return optimize.brentq(lambda x: special.expit(w * x + b) - threshold, -1000, 1000)


def boundary_line(w, b, part):
    def crossing(axis, value):
        return np.linalg.solve([w, np.eye(2)[axis]], [-b, value])

    return {
        "slope": crossing(0, 1)[1] - crossing(0, 0)[1],
        "vertical_intercept": crossing(0, 0)[1],
        "horizontal_intercept": crossing(1, 0)[0],
    }[part]


def odds_ratio(w, change, b):
    before, after = special.expit([b, b + w * change])
    return after / (1 - after) / (before / (1 - before))


def probability_from_odds(odds, other, z, given):
    return {
        "odds_in_favour": odds / (odds + other),
        "odds_against": other / (odds + other),
        "log_odds": special.expit(z),
    }[given]


def linear_label(w, x, b, threshold, labels):
    classes = (0, 1) if labels == "zero_or_one" else (-1, 1)
    return _fitted(linear_model.Perceptron(), w, b - threshold, classes).predict([x])[0]


def perceptron_weight_update(w, x, b, y, target, lr, k, rule):
    return _perceptron_step(w, b, x, 2 * target - 1 if rule == "target_minus_output" else y, lr)[0][k - 1]


def perceptron_single_weight(w, x, y, target, p, lr, rule, asked):
    change = lr * (y if rule == "signed_label" else target - p) * x
    return change if asked == "change" else w + change


def perceptron_bias_update(w, x, b, y, target, lr, rule):
    return _perceptron_step(w, b, x, 2 * target - 1 if rule == "target_minus_output" else y, lr)[1]


def functional_margin(w, x, b, y):
    return y * _fitted(linear_model.Perceptron(), w, b).decision_function([x])[0]


def hyperplane_distance(w, x, b, c, y, point, kind):
    score = w @ (x if point == "given" else 0 * x) + b - c
    distance = np.linalg.norm(np.linalg.lstsq([w], [-score])[0])  # the shortest move onto the hyperplane
    return distance if kind == "unsigned" else y * np.sign(score) * distance


def svm_margin_width(w, width):
    upper, lower = (np.linalg.lstsq([w], [score])[0] for score in (1, -1 if width == "full" else 0))
    return np.linalg.norm(upper - lower)


def svm_margin_from_norm(length, width, given):
    return svm_margin_width([length if given == "norm" else np.sqrt(length)], width)


def svm_objective(w, length, xi, total, C, weights, slack):
    squared_norm = {"vector": w @ w, "norm": length**2, "squared_norm": length}[weights]
    return squared_norm / 2 + C * {"listed": xi.sum(), "squared": xi @ xi, "summed": total}[slack]


def rbf_kernel(u, v, a, c, distance, gamma, scale, given):
    first, second = {
        "vectors": (u, v),
        "numbers": ([a], [c]),
        "distance": ([0], [distance]),
        "squared_distance": ([0], [np.sqrt(distance)]),
    }[given]
    rate = {"gamma": gamma, "sigma": 0.5 / gamma**2, "sigma_squared": 0.5 / gamma}[scale]
    return pairwise.rbf_kernel([first], [second], gamma=rate).item()


def polynomial_kernel(u, v, a, z, product, c, degree, gamma, given, power):
    first, second = {"vectors": (u, v), "numbers": ([a], [z]), "dot_product": ([1], [product])}[given]
    degree = {"stated": degree, "quadratic": 2, "cubic": 3}[power]
    return pairwise.polynomial_kernel([first], [second], degree=degree, gamma=gamma, coef0=c).item()


def multiclass_classifier_count(k, scheme):
    if k > 12:  # too slow to fit
        return special.comb(k, 2) if scheme == "one_vs_one" else k
    reduction = OneVsOneClassifier if scheme == "one_vs_one" else OneVsRestClassifier
    return len(reduction(DummyClassifier()).fit(np.zeros((3 * k, 1)), np.arange(3 * k) % k).estimators_)
