"""A small open language model, prompted with solved examples. It stands in for the second paper's GPT-3."""

import random
import re
from collections.abc import Sequence

import torch
from tqdm import tqdm
from transformers import AutoModelForCausalLM, AutoTokenizer

from mwplib.expression import format_number
from mwplib.models.hardware import Hardware
from mwplib.models.hub import loading
from mwplib.problem import Problem
from mwplib.text import find_quantities

SHOTS, NEW_TOKENS, BATCH_SIZE = 4, 12, 8


def prompt(problem: Problem, train: Sequence[Problem], seed: int) -> str:
    """Four solved training questions of the same topic, and then this one."""
    related = [other for other in train if other.topic == problem.topic]
    shots = random.Random(f"{seed}/{problem.id}").sample(related, min(SHOTS, len(related)))
    solved = "".join(f"Question: {shot.text}\nAnswer: {format_number(float(shot.answer))}\n\n" for shot in shots)
    return f"Answer each question with one number: 1 for yes and 0 for no.\n\n{solved}Question: {problem.text}\nAnswer:"


def read_reply(reply: str) -> str:
    """The first number on the reply's first line, or the empty string."""
    line = reply.strip().partition("\n")[0]
    if said := re.match(r"(yes|no)\b", line, re.IGNORECASE):
        return "1" if said[1].lower() == "yes" else "0"
    return next((format_number(quantity.value) for quantity in find_quantities(line)), "")


@torch.no_grad()
def ask(name: str, prompts: Sequence[str], hardware: Hardware) -> list[str]:
    """The greedy reply to each prompt."""
    with loading(name) as revision:
        tokenizer = AutoTokenizer.from_pretrained(name, revision=revision, padding_side="left")
        model = AutoModelForCausalLM.from_pretrained(name, revision=revision, dtype=getattr(torch, hardware.precision))
    model.to("cuda" if hardware.device == "gpu" else "cpu")
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    replies = []
    for start in tqdm(range(0, len(prompts), BATCH_SIZE), mininterval=10):
        inputs = tokenizer(list(prompts[start : start + BATCH_SIZE]), return_tensors="pt", padding=True).to(
            model.device
        )
        written = model.generate(**inputs, max_new_tokens=NEW_TOKENS, do_sample=False)
        replies += tokenizer.batch_decode(written[:, inputs["input_ids"].shape[1] :], skip_special_tokens=True)
    return replies
