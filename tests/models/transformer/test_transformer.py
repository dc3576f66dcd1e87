import sys

import numpy as np
import pytest

from mwplib.generators import toy_stories
from mwplib.models import vocabulary
from mwplib.models.snapshots import Snapshots
from mwplib.models.transformer import decoding, packing, pretraining, training
from mwplib.models.transformer.model import Transformer
from mwplib.models.transformer.sizes import Size

TINY = Size(2, 2, 32, 64)
PROBLEMS = toy_stories.generate(8)
EXAMPLES = training.examples(PROBLEMS, "prefix")


def untrained():
    training.set_up("cpu", 0)
    return Transformer(TINY, dropout=0)


def logits(model, rows):
    return np.array(model(packing.pack(rows)[0]))


@pytest.fixture(scope="module")
def model():
    model = untrained()
    training.train(model, EXAMPLES, training.optimiser(training.schedule("cosine", 5e-3, 32, 300)), 300)
    return model


def test_cached_batched_decoding_writes_what_was_learnt(model):
    assert decoding.translate(model, PROBLEMS) == [problem.target("prefix") for problem in PROBLEMS]


def test_problems_in_one_row_do_not_see_each_other(model):
    alone = np.concatenate([logits(model, [[example]]) for example in EXAMPLES[:3]])
    assert logits(model, [EXAMPLES[:2], EXAMPLES[2:3]]) == pytest.approx(alone, abs=0.15)  # bfloat16 has 3 digits


def test_a_token_does_not_see_later_ones(model):
    source, target = EXAMPLES[0]
    first, second = (logits(model, [[packing.Example(source, [*target[:2], last, last])]]) for last in (5, 25))
    assert first[:3] == pytest.approx(second[:3])
    assert first[3] != pytest.approx(second[3])


def test_stored_weights_give_the_same_output(model, tmp_path):
    model.store(tmp_path / "weights.safetensors")
    again = untrained()
    again.restore(tmp_path / "weights.safetensors")
    assert (logits(again, [EXAMPLES]) == logits(model, [EXAMPLES])).all()


def test_masked_words_train_the_encoder_that_is_saved():
    transformer = untrained()
    before = transformer.encoder[0][0].query.kernel.numpy()
    masked, sentences = pretraining.MaskedWords(transformer, 0), pretraining.examples([p.text for p in PROBLEMS])
    loss = training.train(masked, sentences, training.optimiser(1e-2), 30, arrange=masked.hide)
    assert loss[-1] < 0.7 * loss[0]
    assert (transformer.encoder[0][0].query.kernel.numpy() != before).any()


def test_the_authors_schedule_peaks_after_its_warm_up():
    rate = training.InverseSquareRoot(256)
    peak = (256 * 4000) ** -0.5
    assert [float(rate(step - 1)) for step in (2000, 4000, 16_000)] == pytest.approx([peak / 2, peak, peak / 2])


@pytest.mark.parametrize("text", ["n1 n12 - 0.25 *", "( ( n1 + 100 ) / n2 )", "* -3 n1"])
def test_an_expression_survives_the_vocabulary(text):
    assert vocabulary.decode_expression(vocabulary.encode_expression(text)) == text


def test_an_epoch_holds_every_example_once():
    examples = training.examples(toy_stories.generate(100), "postfix")
    batches = packing.epochs_of_batches(examples, 1, 32, 0)
    assert sorted(example for rows in batches for row in rows for example in row) == sorted(examples)
    assert max(sum(map(len, rows)) for rows in batches) <= 32


def test_torch_is_not_loaded():
    assert "torch" not in sys.modules


def test_a_resumed_training_ends_as_an_unbroken_one(tmp_path, capsys):
    class CutOff(Snapshots):
        def save(self, arrays, losses):
            super().save(arrays, losses)
            if len(losses) == 3:
                raise KeyboardInterrupt

    def train(snapshots):
        training.set_up("cpu", 0)
        model, rate = Transformer(TINY._replace(layers=1), 0.1), training.schedule("cosine", 5e-3, 32, 8)
        curve = training.train(model, EXAMPLES, training.optimiser(rate), 8, snapshots=snapshots)
        return curve, [weight.tolist() for weight in model.get_weights()]

    with pytest.raises(KeyboardInterrupt):
        train(CutOff(tmp_path / "state.npz", "key", 0))
    assert train(Snapshots(tmp_path / "state.npz", "key")) == train(None)
    assert "Resuming after step 3" in capsys.readouterr().err


def test_a_carried_optimiser_goes_on_from_its_step(model, tmp_path):
    model.store(tmp_path / "weights.safetensors", model.optimizer)
    again, optimizer = untrained(), training.optimiser(training.InverseSquareRoot(32))
    again.restore(tmp_path / "weights.safetensors", optimizer)
    assert (optimizer.variables[-1].numpy() == model.optimizer.variables[-1].numpy()).all()
    training.train(again, EXAMPLES, optimizer, 2)
    assert int(optimizer.iterations.numpy()) == 302
