"""Our Transformer's training and decoding, on the four corpora."""

from statistics import fmean

from keras import ops, random

from mwplib.corpora.registry import TRAINABLE, Choice
from mwplib.models import vocabulary
from mwplib.models.transformer import decoding, packing, training
from mwplib.models.transformer.model import Transformer
from mwplib.problem import Problem

from .timing import each, hand_in, seconds

training.set_up("cpu", 0)
split = TRAINABLE["arithmetic"].split(Choice())
examples = training.examples(split.train, "postfix")
batches = packing.epochs_of_batches(examples, 25, 128, 0)
shape = packing.shape_of(batches)  # that of a whole run


def problems_a_second(model: Transformer, steps: int) -> float:
    training.prepare(model, training.optimiser(3e-4))
    step = each(lambda rows: model.train_on_batch(*packing.pack(rows, shape)), batches[:steps])
    return 25 * len(examples) / len(batches) / step


def alone(model: Transformer, problem: Problem) -> str:
    """The whole model is run again for each token."""
    [source], written = vocabulary.encode_texts([problem.tagged]), list[int]()
    while vocabulary.END not in written and len(written) < decoding.MAX_STEPS:
        inputs, _ = packing.pack([[packing.Example(source, [*written, vocabulary.END])]])
        written.append(int(ops.argmax(model(inputs)[-1])))
    return vocabulary.decode_expression(written)


small = Transformer(2)
speed = problems_a_second(small, 40)  # enough that it writes expressions of the usual length
few = split.test[::10]
batched = each(lambda test: decoding.translate(small, test), [split.test] * 4, warm_up=1)
single = seconds(lambda: [alone(small, problem) for problem in few])

large, square = Transformer(1), random.normal((2048, 2048))
flops = fmean(large.size.flops(len(example.source), len(example.target)) for example in examples)
hand_in(
    training=speed,
    decoding=len(split.test) / batched,
    decoding_alone=len(few) / single,
    useful=flops * problems_a_second(large, 6),
    product=2 * 2048**3 / each(lambda other: ops.matmul(square, other).numpy(), [square] * 8),
)
