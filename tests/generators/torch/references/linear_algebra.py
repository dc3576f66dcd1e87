import numpy as np
from scipy.spatial import distance
from sklearn import preprocessing
from sklearn.decomposition import PCA


def dot_product(u, v):
    return np.dot(u, v)


def l1_norm(x):
    return np.linalg.norm(x, 1)


def l2_norm(x, size):
    return np.linalg.norm(x) ** {"plain": 1, "squared": 2}[size]


def max_norm(x):
    return np.linalg.norm(x, np.inf)


def p_norm(x, p, order):
    return np.linalg.norm(x, {"given": p, "three": 3, "four": 4}[order])


def nonzero_count(x, counted):
    return {"nonzeros": np.count_nonzero(x), "zeros": x.size - np.count_nonzero(x)}[counted]


def unit_vector_entry(x, k, size):
    return preprocessing.normalize([x], norm=size.lower())[0, k - 1]


def manhattan_distance(u, v):
    return distance.cityblock(u, v)


def point_distance(u, v, measure):
    return {"plain": distance.euclidean, "squared": distance.sqeuclidean}[measure](u, v)


def chebyshev_distance(u, v):
    return distance.chebyshev(u, v)


def minkowski_distance(u, v, p, order):
    return distance.minkowski(u, v, {"given": p, "three": 3, "four": 4}[order])


def hamming_distance(u, v, divisor):
    return distance.hamming(u, v) * {"none": len(u), "length": 1}[divisor]


def cosine_of_vectors(u, v, measure):
    return {"similarity": 1 - distance.cosine(u, v), "distance": distance.cosine(u, v)}[measure]


def cosine_from_norms(inner, a, b, measure):
    along = inner / a
    return cosine_of_vectors([a, 0], [along, np.sqrt(b**2 - along**2)], measure)


def jaccard_from_counts(both, a, b, either, union, measure):
    alone = {"from_set_sizes": [a - both, b - both], "given": [either - both, 0], "from_unshared_counts": [a, b]}[union]
    apart = distance.jaccard(*np.repeat([[True, True, False], [True, False, True]], [both, *alone], axis=1))
    return {"similarity": 1 - apart, "distance": apart}[measure]


def projection(u, v, wanted):
    (coefficient,) = np.linalg.lstsq(v[:, None], u, rcond=None)[0]
    length = np.linalg.norm(coefficient * v)
    return {"scalar_projection": np.sign(coefficient) * length, "coefficient": coefficient, "length": length}[wanted]


def linear_combination_entry(a, u, b, v, k, operation):
    return {"add": np.add, "subtract": np.subtract}[operation](a * u, b * v)[k - 1]


def matrix_vector_entry(A, x, b, k, offset):
    return (A @ x + {"none": 0, "bias": b}[offset])[k - 1]


def matrix_product_entry(A, B, i, j, row, column):
    places = {"top": 0, "left": 0, "second": 1, "bottom": -1, "right": -1}
    return (A @ B)[places.get(row, i - 1), places.get(column, j - 1)]


def determinant(A):
    return np.linalg.det(A)


def trace(A):
    return np.trace(A)


def frobenius_norm(A, size):
    return np.linalg.norm(A, "fro") ** {"plain": 1, "squared": 2}[size]


def eigenvalue_2x2(A, which):
    return {"largest": max, "smallest": min}[which](np.linalg.eigvals(A).real)


def principal_variance_2x2(A, which, reported):
    return eigenvalue_2x2(A, which) / {"variance": 1, "share": np.trace(A)}[reported]


def from_eigenvalues(eig, wanted):
    return {"trace": np.trace, "determinant": np.linalg.det}[wanted](np.diag(eig))


def inverse_entry_2x2(A, i, j, row, column):
    places = {"top": 0, "left": 0, "bottom": 1, "right": 1}
    return np.linalg.inv(A)[places.get(row, i - 1), places.get(column, j - 1)]


def quadratic_form(A, x, factor):
    return {"one": 1, "half": 0.5}[factor] * x @ A @ x


def matrix_product_size(m, n, p, count):
    product = np.ones((m, n)) @ np.ones((n, p))  # each entry is the number of its terms
    return {
        "entries": product.size,
        "multiplications": product.sum(),
        "additions": (product - 1).sum(),
        "rows": product.shape[0],
        "columns": product.shape[1],
    }[count]


def explained_variance_ratio(eig, k, values, part):
    axes = np.diag({"eigenvalues": np.sqrt(eig), "singular_values": eig}[values])
    shares = PCA().fit(np.vstack([axes, -axes])).explained_variance_ratio_
    return {"top_k": shares[:k].sum(), "kth": shares[k - 1], "largest": shares[0], "beyond_k": shares[k:].sum()}[part]
