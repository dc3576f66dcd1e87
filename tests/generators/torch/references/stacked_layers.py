import torch
from torch.nn import functional

CORNERS = {
    "top_left": (0, 0),
    "top_right": (0, -1),
    "bottom_left": (-1, 0),
    "bottom_right": (-1, -1),
}
ACTIVATIONS = {"none": torch.nn.Identity(), "relu": torch.relu, "tanh": torch.tanh}


def _batch(values):
    return torch.tensor(values, dtype=torch.float64)[None, None]


def two_conv_output_size(n, f, f2, stride, padding, stride2, padding2):
    x = torch.ones(1, 1, n)
    x = functional.conv1d(x, torch.ones(1, 1, f), stride=stride, padding=padding)
    x = functional.conv1d(x, torch.ones(1, 1, f2), stride=stride2, padding=padding2)
    return x.shape[-1]


def repeated_downsampling_size(n, layers, factor, stride=None):
    x = torch.ones(1, 1, n)
    for _ in range(layers):
        x = functional.max_pool1d(x, 2 if factor == "halving" else stride)
    return x.shape[-1]


def two_layer_receptive_field(f, f2, stride):
    x = torch.ones(1, 1, 100, requires_grad=True)
    hidden = functional.conv1d(x, torch.ones(1, 1, f), stride=stride)
    functional.conv1d(hidden, torch.ones(1, 1, f2))[0, 0, 0].backward()
    return x.grad.nonzero()[-1, -1].item() + 1


def pooled_map_entry(X, corner, pooling):
    pool = functional.max_pool2d if pooling == "max" else functional.avg_pool2d
    return pool(_batch(X), 2)[0, 0][CORNERS[corner]].item()


def conv_map_entry(X, W, b, corner, activation):
    z = functional.conv2d(_batch(X), _batch(W))[0, 0] + b
    return ACTIVATIONS[activation](z)[CORNERS[corner]].item()


def rnn_sequence(x, w_x, w_h, h, b, activation):
    state = _batch(h)
    for value in x:
        state = ACTIVATIONS[activation](w_h * state + w_x * value + b)
    return state.item()
