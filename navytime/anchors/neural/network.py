"""Cheng and Miyao's network (sections 4.1 and 4.2), and the batches that it reads."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from navytime.core.quadruple import SR_LABELS, SR_NAMES

# Words further than this from a mention share a position embedding.
MAX_DISTANCE = 30
UNKNOWN = 0


class PaddedWords(NamedTuple):
    """Word numbers, padded on the right; each row's length; and where in it each mention is."""

    words: Tensor
    lengths: Tensor
    mentions: Tensor


class SrNetwork(nn.Module):
    """Word and position embeddings, a bidirectional LSTM, and four softmaxes.

    With `attention`, each mention is its own state joined to a weighted mean of all states.
    Without, the softmaxes read the last state of each direction.
    """

    def __init__(
        self,
        embeddings: nn.Embedding,
        *,
        mentions: int,
        position_size: int,
        hidden_size: int,
        attention: bool,
        dropout: float,
    ) -> None:
        super().__init__()
        self.words = embeddings
        self.positions = nn.Embedding(2 * MAX_DISTANCE + 1, position_size)
        inputs, state = embeddings.embedding_dim + mentions * position_size, 2 * hidden_size
        # One LSTM each way: on a CPU that is several times faster than packing the sequences.
        self.forwards = nn.LSTM(inputs, hidden_size, batch_first=True)
        self.backwards = nn.LSTM(inputs, hidden_size, batch_first=True)
        self.alignment = nn.Linear(state, state, bias=False) if attention else None
        self.dropout = nn.Dropout(dropout)
        summary = 2 * mentions * state if attention else state
        self.output = nn.Linear(summary, len(SR_NAMES) * len(SR_LABELS))

    def forward(self, batch: PaddedWords) -> Tensor:
        """Log-probabilities by row, SR and label."""
        steps, lasts = torch.arange(batch.words.shape[1]), batch.lengths[:, None] - 1
        distances = (steps[:, None] - batch.mentions[:, None]).clamp(-MAX_DISTANCE, MAX_DISTANCE)
        positions = self.positions(distances + MAX_DISTANCE).flatten(2)
        inputs = torch.cat([self.dropout(self.words(batch.words)), positions], dim=-1)
        mirrored = (lasts - steps).clamp(min=0)
        ahead, _ = self.forwards(inputs)
        behind, _ = self.backwards(_at(inputs, mirrored))
        if self.alignment is None:
            summary = torch.cat([_at(ahead, lasts), _at(behind, lasts)], dim=-1)
        else:
            states = torch.cat([ahead, _at(behind, mirrored)], dim=-1)
            at_mentions = _at(states, batch.mentions)
            scores = self.alignment(at_mentions) @ states.mT
            weights = scores.masked_fill((steps > lasts)[:, None], -torch.inf).softmax(dim=-1)
            summary = torch.cat([at_mentions, weights @ states], dim=-1)
        logits: Tensor = self.output(self.dropout(summary.flatten(1)))
        return logits.view(-1, len(SR_NAMES), len(SR_LABELS)).log_softmax(dim=-1)


def _at(sequences: Tensor, steps: Tensor) -> Tensor:
    """From each row of `sequences`, the vectors at that row's `steps`."""
    return sequences.gather(1, steps[..., None].expand(-1, -1, sequences.shape[-1]))
