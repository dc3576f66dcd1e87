import numpy as np
import torch
from scipy import optimize
from torch.nn import functional
from torch.optim import SGD, Adagrad, Adam, RMSprop, lr_scheduler

UPDATES = {"one": 1, "two": 2, "three": 3}
SIGNS = {"added": 1, "subtracted": -1}
SCALES = {"squared": 1, "half_squared": 0.5}


def _tensor(value):
    return torch.tensor(value, dtype=torch.float64)


def _derivative(function, at):
    at = _tensor(at).requires_grad_()
    return torch.autograd.grad(function(at), at)[0]


def _step(kind, w, g, state=None, **settings):
    """The parameter and the optimiser's state after one step."""
    w = _tensor(w)
    w.grad = _tensor(g)
    optimiser = kind([w], **settings)
    optimiser.state[w].update({name: _tensor(value) for name, value in (state or {}).items()})
    optimiser.step()
    return w, optimiser.state[w]


def _descend(function, w, lr, updates="one"):
    for _ in range(UPDATES[updates]):
        w = gradient_step(w, lr, float(_derivative(function, w)), "descent").item()
    return w


def _scheduled(kind, lr, t, **settings):
    optimiser = SGD([_tensor(0)], lr=lr)
    schedule = kind(optimiser, **settings)
    for _ in range(t):
        optimiser.step()
        schedule.step()
    return schedule.get_last_lr()[0]


def gradient_step(w, lr, g, direction):
    return _step(SGD, w, g, lr=lr, maximize=direction == "ascent")[0]


def weight_change(lr, g, direction):
    return gradient_step(0, lr, g, direction)


def gradient_step_entry(w, lr, g, k, direction):
    return gradient_step(w, lr, g, direction)[k - 1]


def quadratic_descent(w, lr, a, b, c, linear_term, updates):
    return _descend(lambda w: a * w**2 + SIGNS[linear_term] * b * w + c, w, lr, updates)


def shifted_square_descent(w, lr, a, c, shift, updates):
    return _descend(lambda w: a * (w + SIGNS[shift] * c) ** 2, w, lr, updates)


def quadratic_derivative(w, a, b, c, linear_term):
    return np.polyval(np.polyder([a, SIGNS[linear_term] * b, c]), w)


def shifted_square_derivative(w, a, c, shift):
    return _derivative(lambda w: a * (w + SIGNS[shift] * c) ** 2, w)


def weight_decay_step(w, lr, g, lam, decay):
    strength = {"standard": lam, "doubled": 2 * lam, "unscaled": lam / lr}[decay]
    return _step(SGD, w, g, lr=lr, weight_decay=strength)[0]


def momentum_velocity(beta, v, g, lr, convention):
    g *= {"classical": -lr, "scaled": lr}.get(convention, 1)
    dampening = beta if convention == "averaging" else 0
    return _step(SGD, 0, g, {"momentum_buffer": v}, lr=lr, momentum=beta, dampening=dampening)[1]["momentum_buffer"]


def momentum_weight(w, beta, v, g, lr, convention):
    v /= {"classical": -lr, "scaled": lr}.get(convention, 1)  # torch keeps the rate out of its buffer
    dampening = beta if convention == "averaging" else 0
    return _step(SGD, w, g, {"momentum_buffer": v}, lr=lr, momentum=beta, dampening=dampening)[0]


def adagrad_step(w, lr, g, s, eps, accumulator, epsilon):
    s -= g**2 if accumulator == "updated" else 0
    s, eps = (s + eps, 0) if epsilon == "inside_root" else (s, eps)
    return _step(Adagrad, w, g, {"sum": s}, lr=lr, eps=eps)[0]


def rmsprop_average(beta, s, g):
    return _step(RMSprop, 0, g, {"step": 0, "square_avg": s}, alpha=beta)[1]["square_avg"]


def rmsprop_step(w, lr, g, beta, s, eps, average, epsilon):
    beta = 1 if average == "updated" else beta
    s, eps = (s + eps / beta, 0) if epsilon == "inside_root" else (s, eps)
    return _step(RMSprop, w, g, {"step": 0, "square_avg": s}, lr=lr, alpha=beta, eps=eps)[0]


def adam_moment(g, m, v, beta1, beta2, moment):
    _, state = _step(Adam, 0, g, {"step": 0, "exp_avg": m, "exp_avg_sq": v}, betas=(beta1, beta2))
    return state[{"first": "exp_avg", "second": "exp_avg_sq"}[moment]]


def adam_bias_correction(m, v, beta1, beta2, t, step, moment):
    value, beta = {"first": (m, beta1), "second": (v, beta2)}[moment]
    t = {"numbered": t, "opening": 1, "next_after_opening": 2}[step]
    return value / np.sum((1 - beta) * beta ** np.arange(t))  # the weight that the average has given out


def adam_first_step(w, g, lr, eps, beta1, beta2):
    return _step(Adam, w, g, lr=lr, eps=eps, betas=(beta1, beta2))[0]


def adam_step(w, lr, m, v, eps):
    return torch.addcdiv(_tensor(w), _tensor(m), _tensor(v).sqrt() + eps, value=-lr)


def step_decay_rate(lr, gamma, divisor, share, period, t, drop):
    gamma = {"multiplied": gamma, "divided": 1 / divisor, "halved": 0.5, "cut_by_share": 1 - share}[drop]
    return _scheduled(lr_scheduler.StepLR, lr, t, step_size=period, gamma=gamma)


def exponential_decay_rate(lr, decay, t, period, form):
    gamma = {"power": decay, "natural": np.exp(-decay), "share_lost": 1 - decay}[form]
    return _scheduled(lr_scheduler.ExponentialLR, lr, t, gamma=gamma ** (1 / period))


def inverse_time_decay_rate(lr, decay, t, period, schedule):
    divisors = {"standard": 1 + decay * t / period, "over_t": t, "over_one_plus_t": 1 + t, "over_root_t": np.sqrt(t)}
    return lr / divisors[schedule]


def warmup_rate(lr, warmup, t, start):
    return np.interp(t, [0, warmup], [start, lr])


def gradient_clipping(g, k, threshold, clipping):
    w = _tensor(np.zeros_like(g))
    w.grad = _tensor(g)
    {"by_norm": torch.nn.utils.clip_grad_norm_, "by_value": torch.nn.utils.clip_grad_value_}[clipping]([w], threshold)
    return w.grad[k - 1]


def newton_step(w, g, h, f, lr, goal):
    value, slope = {"minimum": (g, h), "root": (f, g)}[goal]
    zero = optimize.newton(lambda x: value + slope * (x - w), w, lambda _: slope)
    return w + lr * (zero - w)


def chain_rule_product(d):
    return np.prod(d)


def _squared_error(w, x, b, y, loss, parameter):
    """The loss as a function of one parameter, and that parameter's value."""
    if parameter == "weight":
        return lambda w: SCALES[loss] * functional.mse_loss(w * x + b, _tensor(y)), w
    return lambda b: SCALES[loss] * functional.mse_loss(w * x + b, _tensor(y)), b


def squared_error_gradient(w, x, b, y, loss, parameter):
    return _derivative(*_squared_error(w, x, b, y, loss, parameter))


def squared_error_step(w, x, b, y, lr, loss, parameter):
    return _descend(*_squared_error(w, x, b, y, loss, parameter), lr)


def loss_gradient_at_prediction(p, y, x, loss):
    return squared_error_gradient(0, x, p, y, loss, "weight")


def logistic_gradient(p, y, x, z, w, b, given, objective):
    z = {"probability": _tensor(p).logit(), "logit": z, "weight": w * x + b}[given]
    slope = _derivative(lambda change: functional.binary_cross_entropy_with_logits(z + change * x, _tensor(y)), 0)
    return slope if objective == "loss" else -slope


def logistic_step(w, x, y, p, b, lr, given):
    g = logistic_gradient(p, y, x, None, w, b, "weight" if given == "model" else given, "loss")
    return gradient_step(w, lr, float(g), "descent")


def softmax_gradient(p, z, target, k, y, q, outputs, asked):
    logits = np.log(p) if outputs == "probabilities" else z
    logits, k, y = {
        "named_class": (logits, k, y),
        "true_class": (logits, y, y),
        "against_one_hot": (logits, k, np.argmax(target) + 1),
        "single_true_class": (np.log([q, 1 - q]), 1, 1),
        "single_wrong_class": (np.log([q, 1 - q]), 1, 2),
    }[asked]
    return _derivative(lambda z: functional.cross_entropy(z, torch.tensor(y - 1)), logits)[k - 1]


def sigmoid_backward(g, a, z, x, given):
    z = _tensor(a).logit() if given == "activation" else z
    return _derivative(lambda change: g * torch.sigmoid(z + change * x), 0)


def sigmoid_unit_gradient(a, y, x, loss, convention):
    slope = _derivative(lambda change: SCALES[loss] * (torch.sigmoid(_tensor(a).logit() + change * x) - y) ** 2, 0)
    return slope if convention == "gradient" else -slope


def relu_backward(g, z, alpha, x, activation):
    leak = alpha if activation == "leaky_relu" else 0
    return _derivative(lambda change: g * functional.leaky_relu(z + change * x, leak), 0)


def linear_backward(g, w, x, b, wanted):
    return _derivative(lambda each: g * (each[0] * each[1] + each[2]), [w, x, b])[
        ["weight", "input", "bias"].index(wanted)
    ]


def repeated_gradient_factor(factor, layers, g, slope):
    return g * np.prod(np.full(layers, factor * slope, float))


def finite_difference(h, f, f_plus, f_minus, w_plus, w_minus, scheme, spacing):
    if spacing == "two_points":
        return np.gradient([f_minus, f_plus], [w_minus, w_plus])[0]
    return np.gradient([f_minus, f, f_plus], h)[["backward", "central", "forward"].index(scheme)]
