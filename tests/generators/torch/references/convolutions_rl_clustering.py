import numpy as np
import torch
from scipy import signal
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances_argmin_min, silhouette_samples
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from torch import nn
from torch.nn import functional
from torch.utils.flop_counter import FlopCounterMode


def _size(*layers):
    return sum(parameter.numel() for layer in layers for parameter in layer.parameters())


def _column(values):
    return np.reshape(values, (-1, 1)).astype(float)


def _one_cluster(points):
    return KMeans(n_clusters=1, n_init=1, random_state=0).fit(points)


def conv_output_size(n, f, stride, padding, dilation):
    return nn.Conv1d(1, 1, f, stride, padding, dilation)(torch.zeros(1, n)).shape[-1]


def conv_output_count(n, f, filters, stride, padding):
    return nn.Conv2d(1, filters, f, stride, padding)(torch.zeros(1, n, n)).numel()


def same_conv_output_size(n, stride, f):
    return len(signal.correlate(np.ones(n), np.ones(f), mode="same")[::stride])


def pool_output_size(n, f, stride, padding, step):
    return nn.MaxPool1d(f, stride if step == "stated" else None, padding)(torch.zeros(1, n)).shape[-1]


def conv_pool_output_size(n, f, stride, padding, window, pool_stride, step):
    pool = nn.MaxPool1d(window, pool_stride if step == "stated" else None)
    return pool(nn.Conv1d(1, 1, f, stride, padding)(torch.zeros(1, n))).shape[-1]


def transposed_conv_size(n, f, stride, padding, output_padding):
    return nn.ConvTranspose1d(1, 1, f, stride, padding, output_padding)(torch.zeros(1, n)).shape[-1]


def dilated_kernel_size(f, dilation):
    return functional.conv_transpose1d(torch.ones(1, 1), torch.ones(1, 1, f), dilation=dilation).shape[-1]


def conv_parameters(f, f2, channels, filters, kernel, biases):
    channels = {"square_on_rgb": 3, "square_on_grayscale": 1}.get(kernel, channels)
    layer = nn.Conv1d if kernel == "one_dimensional" else nn.Conv2d
    return _size(layer(channels, filters, (f, f2) if kernel == "rectangular" else f, bias=biases == "included"))


def filter_parameters(f, channels, kernel, biases):
    return conv_parameters(f, f, channels, 1, kernel, biases)


def depthwise_separable_parameters(f, channels, filters, biases):
    bias = biases == "included"
    return _size(
        nn.Conv2d(channels, channels, f, groups=channels, bias=bias), nn.Conv2d(channels, filters, 1, bias=bias)
    )


def conv_multiplications(size, n, f, channels, filters, stride, padding, side):
    if side == "given":
        n, stride, padding = size + f - 1, 1, 0
    with FlopCounterMode(display=False) as counter:
        nn.Conv2d(channels, filters, f, stride, padding, bias=False)(torch.zeros(1, channels, n, n))
    return counter.get_total_flops() / 2


def flatten_size(height, width, channels, depth):
    return np.empty((height, width, {"rgb": 3, "grayscale": 1}.get(depth, channels))).size


def receptive_field(layers, f):
    image = hidden = torch.zeros(1, 201, dtype=torch.float64, requires_grad=True)
    for _ in range(layers):
        hidden = functional.conv1d(hidden, torch.ones(1, 1, f, dtype=torch.float64))
    hidden[0, 0].backward()
    return image.grad.count_nonzero()


def patch_response(X, W, b, activation):
    z = signal.correlate2d(X, W, mode="valid").item() + b
    return max(z, 0) if activation == "relu" else z


def conv_1d_entry(x, w, k, stride, b):
    return np.correlate(x, w, mode="valid")[::stride][k - 1] + b


def pool_value(x, pooling):
    pool = {"max": functional.max_pool1d, "average": functional.avg_pool1d}[pooling]
    return pool(torch.tensor(x)[None], len(x)).item()


def patch_count(n, width, patch, grid, token):
    image = torch.zeros(1, 1, n, n if grid == "square" else width)
    return functional.unfold(image, patch, stride=patch).shape[-1] + (token == "class_token")


def discounted_return(r, gamma):
    return np.polynomial.polynomial.polyval(gamma, r)


def constant_reward_return(r, gamma, t, horizon):
    return discounted_return(np.full(t if horizon == "finite" else 5000, r), gamma)


def discounted_reward(r, gamma, t, delay):
    return discounted_return([0] * (t if delay == "steps_from_now" else t - 1) + [r], gamma)


def one_step_target(r, gamma, v_next, next, successor):
    return discounted_return([r, v_next if successor == "given" else next.max()], gamma)


def td_error(r, gamma, v, v_next, next, future):
    return discounted_return([r, {"next_value": v_next, "best_action": next.max(), "terminal": 0}[future]], gamma) - v


def td_update(v, lr, r, gamma, v_next, future):
    return (1 - lr) * v + lr * discounted_return([r, 0 if future == "terminal" else v_next], gamma)


def q_learning_update(v, lr, r, gamma, v_next, future):
    return td_update(v, lr, r, gamma, v if future == "all_values_equal" else v_next, future)


def expected_backup(p, v_next, r, rewards, gamma, reward):
    immediate = np.average(rewards, weights=p) if reward == "by_outcome" else r
    return immediate + gamma * np.average(v_next, weights=p)


def greedy_value(q):
    return np.max(q)


def policy_value(p, q, policy):
    return np.average(q, weights=p if policy == "given" else None)


def advantage(q, v):
    return q - v


def epsilon_greedy_probability(epsilon, actions, action):
    policy = np.full(actions, epsilon / actions)
    policy[0] += 1 - epsilon
    return {"greedy": policy[0], "one_other": policy[1], "any_other": policy[1:].sum()}[action]


def incremental_mean(v, r, n, count):
    return np.mean([v] * (n if count == "before_the_new_one" else n - 1) + [r])


def ucb_score(q, c, t, n, bonus):
    return q + (np.sqrt(2) if bonus == "ucb1" else c) * np.sqrt(np.log(t) / n)


def q_table_size(states, actions, height, width, space):
    return np.empty((height, width, actions) if space == "grid" else (states, actions)).size


def centroid_coordinate(X, k, axis):
    return _one_cluster(X).cluster_centers_[0, {"x": 0, "y": 1, "numbered": k - 1}[axis]]


def centroid_1d(x):
    return _one_cluster(_column(x)).cluster_centers_.item()


def cluster_inertia(x, y, c, X, mu, offsets, clusters):
    points, centre = (X, mu) if offsets.startswith("points") else (_column(x), [c])
    first = (
        cdist(points, [centre], "sqeuclidean").sum() if offsets.endswith("centre") else _one_cluster(points).inertia_
    )
    return first + (_one_cluster(_column(y)).inertia_ if clusters == "two" else 0)


def nearest_centroid(x, centroids, value, centres, space, wanted):
    if space == "line":
        x, centroids = np.array([value], float), _column(centres)
    [index], [distance] = pairwise_distances_argmin_min(x[None], centroids)
    return {"distance": distance, "squared_distance": distance**2, "number": index + 1}[wanted]


def silhouette(a, b, others, neighbour):
    row = np.array([0, a, *([b] if neighbour == "given" else others)], float)
    distances = 1 - np.eye(len(row))
    distances[0] = distances[:, 0] = row
    return silhouette_samples(distances, [0, *range(len(row) - 1)], metric="precomputed")[0]


def linkage_distance(x, y, distances, pairs, linkage):
    gaps = distances if pairs == "given" else cdist(_column(x), _column(y))
    return {"single": np.min, "complete": np.max, "average": np.mean}[linkage](gaps)


def knn_regression(y):
    return KNeighborsRegressor(len(y)).fit(_column(range(len(y))), y).predict([[0]]).item()


def knn_regression_1d(x, y, query, k, distances, nearness):
    if nearness == "given":
        x, query = distances, 0
    return KNeighborsRegressor(k).fit(_column(x), y).predict([[query]]).item()


def knn_vote_share(k, votes, against, y, c, share):
    if share != "from_labels":
        y = [1] * votes + [0] * (against if share == "for_and_against" else k - votes)
        c = int(share != "the_rest")
    return KNeighborsClassifier(len(y)).fit(_column(range(len(y))), y).predict_proba([[0]])[0, c]
