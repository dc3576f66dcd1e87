import numpy as np
import torch
from scipy import stats
from sklearn.model_selection import KFold, ParameterGrid
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, PolynomialFeatures, StandardScaler
from torch.nn import functional
from torch.utils.data import BatchSampler

DDOF = {"population": 0, "sample": 1}
TINY = 1e-300  # torch refuses an epsilon of 0


def _deviation(s, spread):
    return np.sqrt(s) if spread == "variance" else s


def _tensor(values):
    return torch.tensor(values, dtype=torch.float64)


def _column(values):
    return np.reshape(values, (-1, 1))


def arithmetic_mean(x):
    return np.mean(x)


def weighted_mean(x, w):
    return np.average(x, weights=w)


def weighted_mean_of_shares(x, w):
    return np.average(x, weights=w)


def median_value(x):
    return np.median(x)


def value_range(x):
    return np.ptp(x)


def standard_deviation(x, divisor):
    return np.std(x, ddof=DDOF[divisor])


def covariance(x, y, divisor):
    return np.cov(x, y, ddof=DDOF[divisor])[0, 1]


def pearson_correlation(x, y):
    return stats.pearsonr(x, y).statistic


def correlation_from_covariance(cov, sx, sy, spread):
    return cov / _deviation(sx, spread) / _deviation(sy, spread)


def standard_error(s, n, spread):
    return stats.sem(stats.zscore(np.arange(n), ddof=1) * _deviation(s, spread))


def variance_from_moments(mu, m2, statistic):
    two_values = np.roots([1, -2 * mu, 2 * mu**2 - m2])  # their mean is mu, and their mean square m2
    return np.var(two_values) if statistic == "variance" else np.std(two_values)


def linear_transform_mean(mu, a, b, shift):
    values = a * np.array([mu - 1, mu + 1])
    return np.mean(values + b if shift == "added" else values - b)


def linear_transform_variance(s, a, b, spread, statistic):
    values = a * np.array([-1, 1]) * _deviation(s, spread) + b
    return np.var(values) if statistic == "variance" else np.std(values)


def variance_of_sum(vx, vy, cov, a, b, operation):
    weights = np.array([a, b if operation == "addition" else -b])
    return weights @ np.array([[vx, cov], [cov, vy]]) @ weights


def z_score_from_data(x, k, v, divisor, target):
    return stats.zmap([v if target == "given_value" else x[k - 1]], x, ddof=DDOF[divisor])[0]


def value_from_z_score(z, mu, s, spread):
    scaler = StandardScaler().fit(_column(mu + np.array([-1, 1]) * _deviation(s, spread)))
    return scaler.inverse_transform([[z]]).item()


def min_max_scaling(x, low, high, new_low, new_high):
    return MinMaxScaler((new_low, new_high)).fit([[low], [high]]).transform([[x]]).item()


def min_max_from_data(x, k, v, new_low, new_high, target):
    scaler = MinMaxScaler((new_low, new_high)).fit(_column(x))
    return scaler.transform([[v if target == "given_value" else x[k - 1]]]).item()


def batch_norm_output(x, mu, s, gamma, beta, eps, spread):
    parameters = (_tensor([each]) for each in (mu, _deviation(s, spread) ** 2, gamma, beta))
    return functional.batch_norm(_tensor([[x]]), *parameters, eps=eps or TINY).item()


def layer_norm_entry(x, k, gamma, beta, eps):
    weight, bias = _tensor([gamma] * len(x)), _tensor([beta] * len(x))
    return functional.layer_norm(_tensor(x), x.shape, weight, bias, eps or TINY)[k - 1]


def moving_average_update(old, x, beta, weighted):
    start, end = (x, old) if weighted == "old_average" else (old, x)
    return torch.lerp(_tensor(start), _tensor(end), beta)


def split_size(n, train, test, stated, part):
    held_out = round(n * test) if stated == "held_out_share" else n - round(n * train)
    return held_out if part == "held_out" else n - held_out


def split_from_ratio(n, train, val, test, part):
    return n / (train + val + test) * {"training": train, "validation": val, "testing": test}[part]


def three_way_split(n, train, val, test, stated):
    return n - round(n * val) - round(n * (train if stated == "training_share" else test))


def two_stage_split(n, train, val, test, stated, part):
    kept = n * train if stated == "training_share" else n - n * test
    return kept * val if part == "validation" else kept - kept * val


def fold_size(n, k, part):
    training, validation = next(KFold(k).split(np.arange(n)))
    return len(training if part == "training" else validation)


def batches_per_epoch(n, batch, epochs, last_batch):
    return epochs * len(BatchSampler(range(n), batch, drop_last=last_batch == "dropped"))


def grid_search_fits(sizes, k):
    return k * len(ParameterGrid({str(axis): list(range(int(size))) for axis, size in enumerate(sizes)}))


def one_hot_width(levels, numeric, first_level):
    table = _column(np.arange(levels.max())) % levels
    return OneHotEncoder(drop="first" if first_level == "dropped" else None).fit_transform(table).shape[1] + numeric


def polynomial_feature_count(d, degree, constant):
    return PolynomialFeatures(degree, include_bias=constant == "included").fit(np.ones((1, d))).n_output_features_


def tf_idf(tf, length, docs, df, logarithm, weight):
    idf = {"natural": np.log, "base_2": np.log2, "base_10": np.log10}[logarithm](docs / df)
    return idf if weight == "idf_alone" else tf / length * idf
