"""The network that teacher and student share. `syntax.network` runs the student's in NumPy."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from navytime.syntax.decoding import DISTANCE_CLASSES, best_trees, distance_classes
from navytime.syntax.training.sentences import Sentence, batches

_PARSING_BATCH_TOKENS = 1000


class Model(nn.Module):
    """Bidirectional LSTMs over word vectors, then a tag, a head and a relation for each word.

    `embed` makes the vectors. All the sentences of a batch have the same length.
    """

    def __init__(
        self,
        embed: nn.Module,
        treebank: Sequence[Sentence],
        *,
        inputs: int,
        width: int,
        layers: int,
        role_width: int,
        dropout: float,
    ) -> None:
        super().__init__()
        self.tags = sorted({"NFP"}.union(*(sentence.tags for sentence in treebank)))
        self.relations = sorted({"punct"}.union(*(sentence.relations for sentence in treebank)))
        self.embed = embed
        self.dropout = dropout
        self.lstm = nn.LSTM(inputs, width, layers, batch_first=True, bidirectional=True)
        self.tag = nn.Linear(2 * width, len(self.tags))
        # How far off, and on which side, a word expects its head. No distance means the root.
        self.distance = nn.Linear(2 * width, DISTANCE_CLASSES)
        # A word as a dependent and as a head, for arcs and then for their relations.
        self.roles = nn.Linear(2 * width, 4 * role_width)
        self.relation = nn.Linear(3 * role_width, len(self.relations))

    def loss(self, sentences: Sequence[Sentence]) -> Tensor:
        """Summed over the words."""
        tag_scores, arc_scores, roles = self._score([sentence.forms for sentence in sentences])
        heads = torch.tensor([sentence.heads for sentence in sentences])
        tags = _numbered([sentence.tags for sentence in sentences], self.tags)
        relations = _numbered([sentence.relations for sentence in sentences], self.relations)
        tasks = (
            (tag_scores, tags),
            (arc_scores, heads),
            (self._score_relations(roles, heads), relations),
        )
        losses = [
            functional.cross_entropy(scores.flatten(0, 1).float(), right.flatten(), reduction="sum")
            for scores, right in tasks
        ]
        return torch.stack(losses).sum()

    def parse(self, sentences: Sequence[list[str]]) -> list[Sentence]:
        """Label sentences of any lengths."""
        self.eval()
        parsed: dict[int, Sentence] = {}
        sizes = [self.size(forms) for forms in sentences]
        with torch.no_grad():
            for batch in batches(sentences, _PARSING_BATCH_TOKENS, sizes):
                labelled = self._parse_batch([sentences[index] for index in batch])
                parsed.update(zip(batch, labelled, strict=True))
        return [parsed[index] for index in range(len(sentences))]

    def read(self, vectors: Tensor) -> Tensor:
        """Each word's state in its context."""
        states: Tensor = self.lstm(vectors)[0]
        return states

    def size(self, forms: Sequence[str]) -> int:
        """Sentences of one length and a like size are cheapest to embed together."""
        return 0

    def _parse_batch(self, sentences: Sequence[list[str]]) -> list[Sentence]:
        tag_scores, arc_scores, roles = self._score(sentences)
        heads = best_trees(arc_scores.numpy())
        relation_scores = self._score_relations(roles, torch.from_numpy(heads))
        root = self.relations.index("root")
        relation_scores[..., root] = -torch.inf
        is_root = heads == np.arange(heads.shape[1])
        relations = np.where(is_root, root, relation_scores.argmax(-1).numpy())
        columns = (
            np.array(self.tags, dtype=object)[tag_scores.argmax(-1).numpy()].tolist(),
            heads.tolist(),
            np.array(self.relations, dtype=object)[relations].tolist(),
        )
        return [Sentence(*row) for row in zip(sentences, *columns, strict=True)]

    def _score(self, sentences: Sequence[list[str]]) -> tuple[Tensor, Tensor, list[Tensor]]:
        states = self._drop(self.read(self._drop(self.embed(sentences))))
        count, length, _ = states.shape
        dependents, heads, *roles = torch.tanh(self.roles(states)).chunk(4, dim=-1)
        classes = torch.tensor(distance_classes(length)).expand(count, -1, -1)
        distances = self.distance(states).float().gather(2, classes)
        # Half precision is too coarse for these sums.
        with torch.autocast("cpu", enabled=False):
            affinities = dependents.float() @ heads.float().mT
        return self.tag(states), affinities * (1 - torch.eye(length)) + distances, roles

    def _score_relations(self, roles: list[Tensor], heads: Tensor) -> Tensor:
        dependent, as_head = roles
        head = as_head.gather(1, heads[..., None].expand_as(as_head))
        scores: Tensor = self.relation(torch.cat([dependent, head, dependent * head], dim=-1))
        return scores

    def _drop(self, vectors: Tensor) -> Tensor:
        """One mask for a whole sentence: drawing one for each word takes as long as a layer."""
        mask = torch.ones_like(vectors[:, :1])
        return vectors * functional.dropout(mask, self.dropout, self.training)


def _numbered(rows: Sequence[list[str]], labels: list[str]) -> Tensor:
    numbers = {label: number for number, label in enumerate(labels)}
    return torch.from_numpy(np.array([[numbers[label] for label in row] for row in rows]))
