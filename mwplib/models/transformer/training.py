"""The optimiser, its schedules, and the loop that both pre-training and training use."""

import math
import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from importlib.metadata import distributions

import keras
import numpy as np
from keras import ops
from keras.optimizers.schedules import CosineDecay, LearningRateSchedule
from tqdm import tqdm

from mwplib.models import hardware, vocabulary
from mwplib.models.loss_curve import summarise
from mwplib.models.snapshots import Snapshots
from mwplib.models.transformer.model import Tensor
from mwplib.models.transformer.packing import Example, Inputs, Rows, Shape, epochs_of_batches, pack, shape_of
from mwplib.problem import Problem

# XLA's own products are no faster in bfloat16; oneDNN's are. YNNPACK is kept to products, since its layer norms are
# slower than XLA's. The flags are experimental, and XLA aborts on a flag that it does not know, so they are set only
# for the release that they were tried on.
XLA_FLAGS = "--xla_cpu_experimental_onednn_custom_call=true --xla_cpu_experimental_ynn_fusion_type=individual_dot"
FAST_BFLOAT16 = any(found.version.startswith("2.22.") for found in distributions(name="tensorflow"))
_FOR_THE_PROCESS = ExitStack()  # holds a context open: one that is collected is undone


def _speed_up_tensorflow() -> None:
    """TensorFlow reads these when it first computes. A value that the user has set stands."""
    if FAST_BFLOAT16:
        os.environ.setdefault("XLA_FLAGS", XLA_FLAGS)
    # Without a pool, each step gets its working memory anew from the system, and loses a third of its time to that.
    os.environ.setdefault("TF_CPU_ALLOCATOR_USE_BFC", "true")


def _make_deterministic() -> None:
    """On a GPU the gradient of a look-up is summed in an order that varies, unless the backend is told otherwise."""
    if keras.backend.backend() == "tensorflow":
        import tensorflow as tf

        tf.config.experimental.enable_op_determinism()
    elif keras.backend.backend() == "torch":
        from mwplib.models.torch_loop import make_deterministic

        make_deterministic()


def set_up(device: str, seed: int) -> hardware.Hardware:
    """Choose the device and the precision, and seed the initial weights and dropout. Call it before making a model."""
    if keras.backend.backend() == "tensorflow":
        _speed_up_tensorflow()
    gpus = keras.distribution.list_devices("gpu") if keras.backend.backend() == "tensorflow" else _other_backends_gpus()
    chosen = hardware.choose(device, gpus[0] if gpus else None)
    if not FAST_BFLOAT16:
        chosen = chosen._replace(precision="float32")
    if gpus and chosen.device == "cpu":
        _FOR_THE_PROCESS.enter_context(keras.device("cpu"))
    if chosen.device == "gpu":
        _make_deterministic()
    keras.config.set_dtype_policy("mixed_bfloat16" if chosen.precision == "bfloat16" else "float32")
    keras.utils.set_random_seed(seed)
    return chosen


def _other_backends_gpus() -> list[str]:
    place = str(ops.zeros(1).device).lower()
    return [place] if "cuda" in place or "gpu" in place else []


class InverseSquareRoot(LearningRateSchedule):
    """The schedule of Vaswani et al. 2017, which the authors' code uses."""

    def __init__(self, depth: int, warm_up: int = 4000) -> None:
        self.depth, self.warm_up = depth, warm_up

    def __call__(self, step: Tensor) -> Tensor:
        step = ops.cast(step, "float32") + 1
        return self.depth**-0.5 * ops.minimum(ops.rsqrt(step), step * self.warm_up**-1.5)


def schedule(name: str, learning_rate: float, depth: int, steps: int) -> LearningRateSchedule:
    """`inverse-square-root`, which sets its own rate, or `cosine`, which reaches `learning_rate` 5% of the way in."""
    if name == "inverse-square-root":
        return InverseSquareRoot(depth)
    warm_up = max(1, steps // 20)
    return CosineDecay(0.0, max(1, steps - warm_up), warmup_target=learning_rate, warmup_steps=warm_up)


def optimiser(rate: LearningRateSchedule | float) -> keras.optimizers.Adam:
    """Adam, with the paper's settings."""
    return keras.optimizers.Adam(rate, beta_1=0.95, beta_2=0.99, epsilon=1e-9)


def examples(problems: Sequence[Problem], notation: str) -> list[Example]:
    """The problems as tokens, with their expressions in `notation`."""
    sources = vocabulary.encode_texts([problem.tagged for problem in problems])
    targets = [vocabulary.encode_expression(problem.target(notation)) for problem in problems]
    return list(map(Example, sources, targets))


def steps(count: int, epochs: int, batch_size: int) -> int:
    """The number of batches in a training on `count` examples."""
    return epochs * math.ceil(count / batch_size)


def prepare(model: keras.Model, optimizer: keras.optimizers.Optimizer) -> None:
    """Compile the model's training step."""
    loss = keras.losses.SparseCategoricalCrossentropy(from_logits=True, ignore_class=vocabulary.PAD)
    model.compile(optimizer, loss, jit_compile=keras.backend.backend() != "torch")


def train(
    model: keras.Model,
    data: Sequence[Example],
    optimizer: keras.optimizers.Optimizer,
    epochs: int,
    batch_size: int = 128,
    seed: int = 0,
    *,
    arrange: Callable[[Rows, Shape], tuple[Inputs, np.ndarray]] = pack,
    snapshots: Snapshots | None = None,
) -> list[float]:
    """Minimise the cross-entropy of the target tokens. Returns the loss curve."""
    batches = epochs_of_batches(data, epochs, batch_size, seed)
    shape = shape_of(batches)
    prepare(model, optimizer)
    if not optimizer.built:
        optimizer.build(model.trainable_variables)
    state = [*model.variables, *optimizer.variables]  # the model's include the seeds of its dropout
    arrays, losses = snapshots.load() if snapshots else ({}, [])
    for variable, array in zip(state, arrays.values(), strict=bool(arrays)):
        variable.assign(array)
    for done, rows in enumerate(tqdm(batches, unit="step", mininterval=10), 1):
        batch = arrange(rows, shape)  # also for a step that is done, since it may draw random numbers
        if done <= len(losses):
            continue
        model.reset_metrics()
        losses.append(float(model.train_on_batch(*batch)))
        if not math.isfinite(losses[-1]):
            raise FloatingPointError(f"The loss is {losses[-1]} at step {done}. Lower the learning rate.")
        if snapshots and snapshots.due():
            snapshots.save({str(index): ops.convert_to_numpy(each) for index, each in enumerate(state)}, losses)
    return summarise(losses, epochs)
