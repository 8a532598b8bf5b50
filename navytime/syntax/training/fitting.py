"""The training loop of both teacher and student."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from rich.console import Console
from rich.progress import track

from navytime.syntax.training.model import Model
from navytime.syntax.training.sentences import Sentence, batches, vary

WARM_UP = 0.04
# The share of training, at its end, over which the learning rate falls to nothing.
COOL_DOWN = 0.7


@dataclass(frozen=True, kw_only=True)
class Trainer:
    """Reports each epoch's scores on `held_out` through `say`."""

    held_out: Sequence[Sentence]
    bfloat16: bool
    say: Callable[[str], None]

    def fit(
        self,
        model: Model,
        optimizers: Sequence[torch.optim.Optimizer],
        sentences: Sequence[Sentence],
        *,
        epochs: int,
        batch_tokens: int,
        checkpoint: Path,
    ) -> None:
        """Train `model` in place, from the last epoch that `checkpoint` holds."""
        parts: list[Any] = [model, *optimizers]
        rates = [group["lr"] for optimizer in optimizers for group in optimizer.param_groups]
        done = 0
        if checkpoint.exists():
            done, states = torch.load(checkpoint)
            for part, state in zip(parts, states, strict=True):
                part.load_state_dict(state)
        groups = [group for optimizer in optimizers for group in optimizer.param_groups]
        name = type(model).__name__.lower()
        for epoch in range(done, epochs):
            torch.manual_seed(epoch)
            model.train()
            steps = _shuffled_batches(model, sentences, batch_tokens, random.Random(epoch))
            shown = track(steps, name, console=Console(stderr=True), transient=True)
            for step, batch in enumerate(shown):
                progress = (epoch + (step + 0.5) / len(steps)) / epochs
                for group, rate in zip(groups, rates, strict=True):
                    group["lr"] = rate * min(progress / WARM_UP, 1, (1 - progress) / COOL_DOWN)
                with torch.autocast("cpu", enabled=self.bfloat16):
                    loss = model.loss(batch) / batch_tokens
                torch.autograd.backward(loss)
                torch.nn.utils.clip_grad_norm_(model.parameters(), 2.0)
                for optimizer in optimizers:
                    optimizer.step()
                model.zero_grad()
            with replacing(checkpoint) as partial:
                torch.save((epoch + 1, [part.state_dict() for part in parts]), partial)
            self.say(f"{name}, epoch {epoch + 1} of {epochs}: {self.score(model, self.held_out)}")

    def parse(self, model: Model, sentences: Sequence[list[str]]) -> list[Sentence]:
        with torch.autocast("cpu", enabled=self.bfloat16):
            return model.parse(sentences)

    def score(self, model: Model, sentences: Sequence[Sentence]) -> str:
        """How many tags, and how many heads with their relations, agree with `sentences`."""
        parsed = self.parse(model, [sentence.forms for sentence in sentences])
        pairs = [
            pair
            for right, guess in zip(sentences, parsed, strict=True)
            for pair in zip(zip(*right, strict=True), zip(*guess, strict=True), strict=True)
        ]
        tags = sum(right[1] == guess[1] for right, guess in pairs) / len(pairs)
        arcs = sum(right[2:] == guess[2:] for right, guess in pairs) / len(pairs)
        return f"tags {100 * tags:.1f}, LAS {100 * arcs:.1f}"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Where to write `path`, so that an interrupted run leaves no half of it."""
    partial = path.with_suffix(".partial")
    yield partial
    partial.replace(path)


def _shuffled_batches(
    model: Model, sentences: Sequence[Sentence], tokens: int, chance: random.Random
) -> list[list[Sentence]]:
    varied = [vary(sentence, chance) for sentence in sentences]
    forms = [sentence.forms for sentence in varied]
    order = [model.size(sentence) + 3 * chance.random() for sentence in forms]
    steps = [[varied[index] for index in batch] for batch in batches(forms, tokens, order)]
    chance.shuffle(steps)
    return steps
