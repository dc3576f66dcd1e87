from itertools import pairwise

import numpy as np
import torch
from scipy import special, stats
from torch import nn
from torch.nn import functional

ACTIVATIONS = {
    "none": nn.Identity(),
    "linear": nn.Identity(),
    "relu": torch.relu,
    "sigmoid": torch.sigmoid,
    "tanh": torch.tanh,
}


def _tensor(x):
    return torch.tensor(x, dtype=torch.float64)


def _slope(function, z):
    z = _tensor(z).requires_grad_()
    return torch.autograd.grad(function(z), z)[0]


def _count(*modules):
    return sum(parameter.numel() for module in modules for parameter in module.parameters())


def _dense_count(sizes, bias):
    return _count(*(nn.Linear(int(a), int(b), bias=bias == "included", device="meta") for a, b in pairwise(sizes)))


def _attend(q, keys, values, scale):
    return functional.scaled_dot_product_attention(_tensor(q)[None], _tensor(keys), _tensor(values), scale=scale)[0]


def softmax_of_logit(z, others, T):
    return special.softmax(np.append(z, others) / T)[0]


def log_softmax(z, k):
    return special.log_softmax(z)[k - 1]


def relu_value(z):
    return torch.relu(_tensor(z))


def relu_of_list(z, summary):
    outputs = torch.relu(_tensor(z))
    active = outputs.count_nonzero()
    return {"sum": outputs.sum(), "mean": outputs.mean(), "nonzero_count": active, "zero_count": len(z) - active}[
        summary
    ]


def leaky_relu(z, alpha):
    return functional.leaky_relu(_tensor(z), alpha)


def elu_value(z, alpha):
    return functional.elu(_tensor(z), alpha)


def tanh_value(z):
    return np.tanh(z)


def softplus_value(z):
    return functional.softplus(_tensor(z))


def sigmoid_derivative(z):
    return _slope(torch.sigmoid, z)


def sigmoid_derivative_from_output(a):
    return _slope(torch.sigmoid, special.logit(a))


def tanh_derivative(z, a, given):
    return _slope(torch.tanh, z if given == "input" else np.arctanh(a))


def relu_derivative(z, alpha, activation):
    return _slope(torch.relu if activation == "relu" else nn.LeakyReLU(alpha), z)


def neuron_output(w, x, b, activation):
    return ACTIVATIONS[activation](_tensor(np.dot(w, x) + b))


def scalar_neuron_output(w, x, b, activation):
    return neuron_output(w, x, b, activation)


def two_layer_output(x, W, b, v, c, activation, output):
    return neuron_output(v, neuron_output(W, x, b, activation).numpy(), c, output)


def scalar_two_layer_output(x, w1, b1, w2, b2, activation, output):
    return two_layer_output(x, w1, b1, w2, b2, activation, output)


def dropout_scaling(p, a, probability, scheme):
    drop = p if probability == "drop" else 1 - p
    if scheme == "classic":
        return a * stats.bernoulli.mean(1 - drop)
    return functional.dropout(_tensor([a] * 1000), drop).max()


def dropout_expected_units(units, p, probability, counted):
    return stats.binom.mean(units, p if (probability == "keep") == (counted == "active") else 1 - p)


def initialisation_scale(n_in, n_out, scheme, measure):
    gain = nn.init.calculate_gain("relu" if scheme == "he" else "linear")
    deviation = gain / np.sqrt(np.mean([n_in, n_out]) if scheme == "xavier" else n_in)
    limit = deviation / stats.uniform.std(-1, 2)
    return {"variance": deviation**2, "standard_deviation": deviation, "uniform_limit": limit}[measure]


def dense_parameters(n_in, n_out, bias):
    return _dense_count([n_in, n_out], bias)


def mlp_parameters(sizes, bias, output):
    return _dense_count([*sizes, 1] if output == "single_unit" else sizes, bias)


def equal_width_mlp_parameters(n_in, hidden, layers, n_out, bias, output):
    return _dense_count([n_in, *[hidden] * layers, 1 if output == "single_unit" else n_out], bias)


def embedding_parameters(vocab, d_model, positions):
    return _count(nn.Embedding(vocab, d_model), nn.Embedding(positions, d_model))


def batch_norm_parameters(channels, counted):
    layer = nn.BatchNorm2d(channels)
    running = layer.running_mean.numel() + layer.running_var.numel()
    return {"trainable": _count(layer), "running_statistics": running, "all": _count(layer) + running}[counted]


def recurrent_parameters(n_in, hidden, cell, bias):
    layer = {"rnn": nn.RNNCell, "gru": nn.GRUCell, "lstm": nn.LSTMCell}[cell](n_in, hidden, bias=bias != "none")
    return _count(layer) - (layer.bias_hh.numel() if bias == "included" else 0)


def rnn_step(x, h, w_x, w_h, b, activation):
    return neuron_output([w_x, w_h], [x, h], b, activation)


def _lstm(c_prev, i, f, g, o):
    """One step of torch's cell, whose biases alone set the gates."""
    gates = _tensor([special.logit(i), special.logit(f), np.arctanh(g), special.logit(o)])
    zero, weights = _tensor([[0]]), _tensor([[0]] * 4)
    return torch.lstm_cell(zero, (zero, _tensor([[c_prev]])), weights, weights, gates, torch.zeros_like(gates))


def lstm_cell_state(f, c_prev, i, g):
    return _lstm(c_prev, i, f, g, 0.5)[1]


def lstm_hidden_state(o, c, f, c_prev, i, g, cell):
    return (_lstm(c, 0, 1, 0, o) if cell == "given" else _lstm(c_prev, i, f, g, o))[0]


def gru_hidden_state(u, h, g, gate_weights):
    start, end = (h, g) if gate_weights == "candidate" else (g, h)
    return torch.lerp(_tensor(start), _tensor(end), u)


def attention_score(q, key, scaling):
    return np.dot(q, key) / (np.sqrt(q.size) if scaling == "scaled" else 1)


def scaled_score(score, dk):
    return score / np.sqrt(dk)


def attention_weight(scores, dk, q, K, k, source, scaling):
    q, K = ([1], scores[:, None]) if source == "scores" else (q, K)
    scale = {"stated_dimension": dk**-0.5, "query_length": None, "none": 1}[scaling]
    return _attend(q, K, np.eye(len(K)), scale)[k - 1]


def attention_output(weights, v, V, k, values):
    return weights @ v if values == "numbers" else (weights @ V)[k - 1]


def attention_from_scores(scores, v, dk):
    return _attend([1], scores[:, None], v[:, None], dk**-0.5)


def head_dimension(d_model, heads, asked):
    layer = nn.MultiheadAttention(d_model, heads, device="meta")
    return {"head_size": layer.head_dim, "head_count": layer.num_heads, "model_dimension": layer.embed_dim}[asked]


def attention_parameters(d_model, dk, bias, projections):
    if projections == "one_head":
        return 3 * _dense_count([d_model, dk], bias)
    layer = nn.MultiheadAttention(d_model, 2, bias=bias == "included", device="meta")
    whole, one = _count(layer), _count(layer.out_proj)
    return {"all_four": whole, "query_key_value": whole - one, "one_matrix": one}[projections]


def attention_matrix_size(tokens, keys, heads, layers, kind):
    mask = np.ones((tokens, keys if kind == "cross" else tokens), bool)
    return layers * heads * np.count_nonzero(np.tril(mask) if kind == "causal" else mask)


def transformer_ffn_parameters(d_model, d_ff, ratio, width, bias):
    inner = d_ff if width == "stated" else ratio * d_model
    layer = nn.TransformerEncoderLayer(d_model, 2, inner, bias=bias == "included", device="meta")
    return _count(layer.linear1, layer.linear2)
