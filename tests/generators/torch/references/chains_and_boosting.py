import numpy as np
from scipy import linalg, stats


def value_iteration_step(v_next, gamma, reward, r=0, rewards=None):
    return np.max((rewards if reward == "by_action" else r) + gamma * v_next)


def stationary_probability(p, q, given, state):
    stay = 1 - p if given == "switching" else p
    back = 1 - q if given == "staying" else q
    transitions = np.array([[stay, 1 - stay], [back, 1 - back]])
    shares = linalg.null_space(transitions.T - np.eye(2), rcond=1e-9)[:, 0]
    return shares[0 if state == "first" else 1] / shares.sum()


def split_entropy(left, right, children, unit, third=None):
    table = np.array([left, right, third] if children == "three" else [left, right])
    entropies = stats.entropy(table, base=2 if unit == "bits" else None, axis=1)
    return np.average(entropies, weights=table.sum(axis=1))


def n_step_return(r, gamma, v_next):
    return np.polynomial.polynomial.polyval(gamma, [*r, v_next])


def self_information(p, unit):
    return -np.log2(p) if unit == "bits" else -np.log(p)


def adaboost_example_weight(w, alpha, outcome, z=1):
    return w * np.exp(alpha if outcome == "wrong" else -alpha) / z
