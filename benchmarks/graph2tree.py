"""The `cpu` profile's graph-to-tree model, batched and one problem at a time."""

import random

from mwplib.corpora import splits
from mwplib.generators import course
from mwplib.models import torch_loop
from mwplib.models.graph2tree import answering, training
from mwplib.models.graph2tree.model import Graph2Tree
from mwplib.study.profiles import load_profile
from mwplib.study.runs import Graph2TreeRun

from .timing import hand_in, seconds

run, hardware = load_profile("cpu").run(Graph2TreeRun), torch_loop.set_up("cpu", 0)
split, rng = splits.at_random(course.corpus(), 0.2, 0), random.Random(0)
model = torch_loop.place(Graph2Tree(split.train, run.encoder, run.layers), hardware)
examples, optimizer = model.examples(rng.sample(split.train, 1600)), training.optimiser(model, run.learning_rate)

training.train(model, examples[:2], optimizer, 1, batch_size=1)
training_alone = 64 / seconds(lambda: training.train(model, examples[:64], optimizer, 1, batch_size=1))
batched = len(examples) / seconds(lambda: training.train(model, examples, optimizer, 1, batch_size=run.batch_size))

few = rng.sample(split.test, 64)
search = len(split.test) / seconds(lambda: answering.answer(model, split.test, run.beam))
search_alone = len(few) / seconds(lambda: answering.answer(model, few, run.beam, batch_size=1))
answering.sample(model, sorted(split.test, key=lambda problem: len(problem.text))[-8:], run.samples)  # for its memory
hand_in(training=batched, training_alone=training_alone, search=search, search_alone=search_alone)
