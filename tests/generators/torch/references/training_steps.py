"""Gradients of small whole models, by autograd."""

import torch


def _tensor(value):
    return torch.tensor(value, dtype=torch.float64, requires_grad=True)


def line_batch_step(x, y, w, cost, asked, b=0, lr=0):
    w, b = _tensor(w), _tensor(b)
    squares = (w * _tensor(x) + b - _tensor(y)) ** 2
    loss = squares.mean() if "mean" in cost else squares.sum()
    (loss / 2 if "half" in cost else loss).backward()
    p = w if "slope" in asked else b
    return (p - lr * p.grad if "new" in asked else p.grad).item()


def two_layer_gradient(x, w1, w2, y, loss, weight):
    w1, w2 = _tensor(w1), _tensor(w2)
    h = torch.relu(w1 * x) if "relu" in weight else w1 * x
    ((w2 * h - y) ** 2 / (2 if "half" in loss else 1)).backward()
    return (w1 if "first" in weight else w2).grad.item()


def linear_model_step(w, x, k, model, asked, b=0, y=0, label=0, lr=0):
    w = _tensor(w)
    z = w @ _tensor(x) + b
    if model == "logistic":
        loss = torch.nn.functional.binary_cross_entropy_with_logits(z, _tensor(label))
    else:
        loss = (z - y) ** 2 / (2 if "half" in model else 1)
    loss.backward()
    return (w.grad if asked == "gradient" else w - lr * w.grad)[k - 1].item()


def hidden_unit_delta(w, d, activation, a=0.5):
    function, inverse = {
        "sigmoid": (torch.sigmoid, torch.logit),
        "tanh": (torch.tanh, torch.atanh),
        "slope_one": (torch.clone, torch.clone),
    }[activation]
    z = _tensor(inverse(_tensor(a)).item())
    (function(z) * _tensor(w)).backward(_tensor(d))
    return z.grad.item()
