import numpy as np
from scipy import special


def softmax_probability(z, k, T):
    return special.softmax(z / T)[k - 1]


def variance(x, divisor):
    return np.var(x, ddof={"population": 0, "sample": 1}[divisor])
