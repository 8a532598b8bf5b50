"""The student: the small network that ships."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from navytime.syntax.spelling import features
from navytime.syntax.training.model import Model
from navytime.syntax.training.sentences import Sentence

MAX_FEATURES = 50_000
MIN_COUNT = 2
ROLE_WIDTH = 48
BATCH_TOKENS = 3000
RATE = 4e-3
MATRIX_RATE = 4e-3
_INITIAL_SPREAD = 0.1
# A word seen this often is hidden half the time, so that unknown words are learned too.
_HALF_HIDDEN_COUNT = 0.7
_ALWAYS_HIDDEN_SHARE = 0.02


class Spelling(nn.Module):
    """A word's vector is the sum of its features' vectors. Row 0 is for any unknown feature."""

    def __init__(self, sentences: Sequence[Sentence], width: int) -> None:
        super().__init__()
        counts: Counter[str] = Counter()
        for form, count in Counter(chain.from_iterable(s.forms for s in sentences)).items():
            counts.update(dict.fromkeys(features(form), count))
        kept = {
            name: count for name, count in counts.most_common(MAX_FEATURES) if count >= MIN_COUNT
        }
        self.names = ["", *kept]
        rows = {name: row for row, name in enumerate(self.names)}
        self.rows_of = cache(lambda form: [rows.get(name, 0) for name in features(form)])
        rarity = _HALF_HIDDEN_COUNT / (_HALF_HIDDEN_COUNT + torch.tensor([0, *kept.values()]))
        self.hidden_share = rarity + _ALWAYS_HIDDEN_SHARE
        self.table = nn.Parameter(_INITIAL_SPREAD * torch.randn(len(self.names), width))

    def start_from(self, word_vectors: Callable[[list[str]], Tensor]) -> None:
        """Begin the words' rows as the principal components of another model's vectors."""
        words = {row: name[2:] for row, name in enumerate(self.names) if name.startswith("w ")}
        vectors = word_vectors(list(words.values()))
        width = min(self.table.shape[1], *vectors.shape)
        components = torch.pca_lowrank(vectors, width)[0]
        self.table.data[list(words), :width] = 2 * _INITIAL_SPREAD * components / components.std()

    def forward(self, sentences: Sequence[list[str]]) -> Tensor:
        rows = torch.from_numpy(np.array(list(map(self.rows_of, chain.from_iterable(sentences)))))
        if self.training:
            rows[:, 0] *= torch.rand(len(rows)) > self.hidden_share[rows[:, 0]]
        sums = self.table.index_select(0, rows.flatten()).view(*rows.shape, -1).sum(dim=1)
        return torch.tanh(sums).reshape(len(sentences), len(sentences[0]), -1)


class Student(Model):
    embed: Spelling

    def __init__(self, sentences: Sequence[Sentence], *, width: int) -> None:
        embed = Spelling(sentences, width)
        super().__init__(
            embed,
            sentences,
            inputs=width,
            width=width,
            layers=1,
            role_width=ROLE_WIDTH,
            dropout=0.05,
        )
        # Halving the upper layer's input saves a seventh of the network's arithmetic.
        self.narrow = nn.Linear(2 * width, width)
        self.upper = nn.LSTM(width, width, batch_first=True, bidirectional=True)

    def read(self, vectors: Tensor) -> Tensor:
        states: Tensor = self.upper(torch.tanh(self.narrow(super().read(vectors))))[0]
        return states

    def optimizers(self) -> list[torch.optim.Optimizer]:
        """Muon for the inner matrices, which it trains in far fewer steps than AdamW."""
        inner = (self.lstm, self.narrow, self.upper, self.roles)
        matrices = [w for layer in inner for w in layer.parameters() if w.ndim == 2]
        others = [w for w in self.parameters() if not any(w is matrix for matrix in matrices)]
        return [
            torch.optim.Muon(
                matrices, MATRIX_RATE, weight_decay=0.03, adjust_lr_fn="match_rms_adamw"
            ),
            torch.optim.AdamW(others, RATE, betas=(0.9, 0.98), fused=True),
        ]

    def export(self, path: Path) -> None:
        """Write the file that `syntax.network` reads, with the embeddings in eight bits."""
        arrays: dict[str, Any] = {name: w.numpy() for name, w in self.state_dict().items()}
        table = arrays.pop("embed.table")
        arrays = {name: array.astype(np.float16) for name, array in arrays.items()}
        arrays["embedding_step"] = step = np.abs(table).max() / 127
        arrays["embeddings"] = np.rint(table / step).astype(np.int8)
        lists = {"tags": self.tags, "relations": self.relations, "features": self.embed.names}
        for name, strings in lists.items():
            arrays[name] = np.frombuffer("\n".join(strings).encode(), np.uint8)
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez(path, **arrays)
