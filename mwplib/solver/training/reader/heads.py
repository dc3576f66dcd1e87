"""The formula reader's heads, which turn an encoder's vectors into a formula, its switches and a role for each number.

Shapes: B questions, L tokens, N numbers, d the width.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from mwplib.solver.reader.network import UNSAID, Settings
from mwplib.solver.reader.slots import NEGATED
from mwplib.solver.training.batches import padded
from mwplib.solver.training.reader.questions import Labelled

SMOOTHING = 0.03


class Labels(NamedTuple):
    """A question's labels, as places among the outputs."""

    places: np.ndarray  # the token of each number
    kind: int
    roles: list[int]  # its family's, or none
    gold_roles: list[int]  # for each number, a place in `roles`
    negated: list[bool]  # for each number
    switches: list[tuple[list[int], int]]  # each switch's options, and the place of the right one among them
    percent: bool


class SharedHead(nn.Module):
    """A linear layer in which outputs of one name, such as `stride`, share part of their weights."""

    def __init__(self, width: int, names: Sequence[str]) -> None:
        super().__init__()
        distinct = {name: place for place, name in enumerate(dict.fromkeys(names))}
        self.register_buffer("places", torch.tensor([distinct[name] for name in names]))
        self.shared = nn.Parameter(0.02 * torch.randn(len(distinct), width))
        self.own = nn.Linear(width, len(names))
        self.own.weight.data *= 0.1

    def forward(self, x: Tensor) -> Tensor:
        return self.own(x) + (x @ self.shared.T).index_select(-1, self.get_buffer("places"))

    def merged(self) -> nn.Linear:
        """One plain layer that computes the same."""
        layer = nn.Linear(self.own.in_features, self.own.out_features)
        layer.weight.data, layer.bias = (self.own.weight + self.shared[self.get_buffer("places")]).data, self.own.bias
        return layer


class Heads(nn.Module):
    """One for each part of a reading."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings, width = settings, settings.size.width
        self.attend = nn.Linear(width, 2)  # which tokens name the formula, and which set its switches
        self.kind, self.percent = nn.Linear(width, len(settings.kinds)), nn.Linear(width, 1)
        self.negated = nn.Linear(width, 1)
        self.role = SharedHead(width, [role for _, role in settings.roles])
        self.option = SharedHead(width, [option for *_, option in settings.options])

    def labels(self, labelled: Labelled, places: np.ndarray) -> Labels:
        """`places` are the tokens of its numbers."""
        settings, name = self.settings, labelled.kind
        kind = settings.kinds.index(name)
        if not (form := settings.forms.get(name)):
            return Labels(places, kind, [], [], [], [], False)
        switches = []
        for switch, options in form.switches.items():
            names = [UNSAID, *options]
            outputs = [settings.options[name, switch, option] for option in names]
            switches.append((outputs, names.index(labelled.options[switch] or UNSAID)))
        roles = [settings.roles[name, role] for role in form.roles]
        gold = [form.roles.index(role.removeprefix(NEGATED)) for role in labelled.roles]
        negated = [role.startswith(NEGATED) for role in labelled.roles]
        return Labels(places, kind, roles, gold, negated, switches, labelled.percent)

    def logits(self, x: Tensor, is_token: Tensor, places: Tensor) -> tuple[Tensor, ...]:
        """Of the kinds (B, kinds), roles (B, N, roles), negation (B, N, 1), options (B, options) and percent (B, 1)."""
        width = self.settings.size.width
        weights = (self.attend(x).transpose(1, 2) + (is_token[:, None] - 1) * 1e4).softmax(dim=-1)  # (B, 2, L)
        naming, setting = nn.functional.layer_norm(weights @ x, [width]).unbind(1)
        numbers = x.gather(1, places[..., None].expand(-1, -1, width))
        return self.kind(naming), self.role(numbers), self.negated(numbers), self.option(setting), self.percent(setting)

    def loss(self, x: Tensor, is_token: Tensor, batch: Sequence[Labels]) -> Tensor:
        """The heads' cross-entropies, summed over the batch. x is (B, L, d)."""
        places = padded([each.places for each in batch], x.device)
        kinds, roles, negated, options, percent = (each.float() for each in self.logits(x, is_token, places))

        def labels(values: object) -> Tensor:
            return torch.tensor(values, device=x.device)

        loss = cross_entropy(kinds, labels([each.kind for each in batch]), reduction="sum", label_smoothing=SMOOTHING)
        wanted = labels([float(each.percent) for each in batch])
        loss = loss + binary_cross_entropy_with_logits(percent[:, 0], wanted, reduction="sum")
        signs = padded([np.array(each.negated, "float32") for each in batch], x.device)
        labelled = padded([np.ones(len(each.negated), "float32") for each in batch], x.device)
        loss = loss + binary_cross_entropy_with_logits(
            negated[:, : signs.shape[1], 0], signs, labelled, reduction="sum"
        )
        for each, its_roles, its_options in zip(batch, roles.unbind(), options.unbind(), strict=True):
            if count := len(each.gold_roles):  # a long list weighs more than a short one, but not in proportion
                loss = loss + count**0.5 * cross_entropy(its_roles[:count, each.roles], labels(each.gold_roles))
            for columns, gold in each.switches:
                loss = loss + cross_entropy(its_options[columns], labels(gold))
        return loss

    def merged(self) -> dict[str, nn.Module]:
        """A plain layer in place of each `SharedHead`, for export."""
        return {name: head.merged() for name, head in self.named_children() if isinstance(head, SharedHead)}

    def exported_layers(self) -> nn.ModuleDict:
        """The layers to load exported weights into. Those hold the sum of both parts of a `SharedHead`."""
        layers = dict(self.named_children())
        for name, head in layers.items():
            if isinstance(head, SharedHead):
                head.shared.data.zero_()
                layers[name] = head.own
        return nn.ModuleDict(layers)
