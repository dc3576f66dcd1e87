import numpy as np
from scipy import stats


def components_for_variance(eig, share):
    running = np.cumsum(np.sort(eig)[::-1]) / np.sum(eig)
    return np.searchsorted(running, share - 1e-9) + 1


def pca_score(x, mu, v):
    return (x - mu) @ (v / np.linalg.norm(v))


def distance_weighted_knn(y, distances, weights):
    power = 1 if weights == "inverse_distance" else 2
    return np.average(y, weights=1 / distances**power)


def bootstrap_probability(n, event):
    draws = stats.binom(n, 1 / n)
    return draws.pmf(0) if event == "left_out" else draws.sf(0)


def projection_entry(u, v, k):
    return (np.outer(v, np.linalg.pinv(v[:, None])) @ u)[k - 1]


def cluster_purity(counts):
    labels = np.repeat(np.arange(len(counts)), counts.astype(int))
    return stats.mode(labels).count / len(labels)
