"""The attention LSTM as an SR classifier: what it reads, how it trains, and its stored form."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
import torch
from msgspec import Meta
from numpy.typing import NDArray
from torch import Tensor, nn

from navytime.anchors.neural.network import UNKNOWN, PaddedWords, SrNetwork
from navytime.anchors.neural.vectors import read_vectors
from navytime.core.errors import UsageError
from navytime.core.parse import Indices
from navytime.core.quadruple import JOINT, SR_LABELS, SR_NAMES
from navytime.core.settings import Count
from navytime.learning.classifier import Arrays, Distribution, Floats, Targets
from navytime.learning.tables import Table
from navytime.tables.mentions import CREATION
from navytime.tables.pairs import Pairs
from navytime.tables.tokens import Tokens

Share = Annotated[float, Meta(ge=0, lt=1)]
PREDICTION_BATCH = 128
# Batches are cut from runs of this many, sorted by length, so that little is padding.
_BATCHES_SORTED_TOGETHER = 16


def _as_pairs(table: Table) -> Pairs:
    if not isinstance(table, Pairs):
        raise UsageError("the LSTM predicts only the SRs of an event and a time")
    return table


def _tag_words(tokens: Tokens) -> list[str]:
    """What stands in for each token if its own word has no embedding."""
    return [f"<{tag}>" for tag in tokens.tags]


class Passages:
    """For each pair, the words from its first mention to its last, and `context` more each way.

    A passage does not reach beyond the mentions' sentences.
    """

    def __init__(self, pairs: Pairs, vocabulary: Sequence[str], context: int) -> None:
        tokens, numbers = pairs.mentions.tokens, {word: n for n, word in enumerate(vocabulary)}
        self.tags = np.array([numbers.get(tag, UNKNOWN) for tag in _tag_words(tokens)], np.int64)
        self.words = np.array(list(map(numbers.get, tokens.lower, self.tags)), np.int64)
        rows = [pairs.sources] if CREATION in pairs.targets else [pairs.sources, pairs.targets]
        self.heads = pairs.mentions.heads[np.stack(rows, axis=1)]
        first, last, sentences = self.heads.min(axis=1), self.heads.max(axis=1), tokens.sentences
        self.starts = np.maximum(first - context, sentences.searchsorted(sentences[first]))
        ends = np.minimum(last + context + 1, sentences.searchsorted(sentences[last], "right"))
        self.lengths = ends - self.starts

    def batch(self, rows: Indices, word_dropout: float = 0.0) -> PaddedWords:
        starts, lengths = self.starts[rows, None], self.lengths[rows]
        places = (starts + np.arange(lengths.max())).clip(max=len(self.words) - 1)
        words = self.words[places]
        if word_dropout:
            dropped = torch.rand(places.shape).numpy() < word_dropout
            words[dropped] = self.tags[places[dropped]]
        return PaddedWords(*map(torch.from_numpy, (words, lengths, self.heads[rows] - starts)))

    def by_length(self, rows: Indices, size: int) -> Iterator[Indices]:
        """`rows`, in groups of `size` that are about equally long."""
        ordered = rows[self.lengths[rows].argsort(kind="stable")]
        return (ordered[start : start + size] for start in range(0, len(rows), size))


@dataclass(kw_only=True, eq=False)
class AttentionLstm:
    """Predicts the four SRs of pairs. `features/attention-lstm.toml` explains the settings."""

    attention: bool
    context: Count
    position_size: Count
    hidden_size: Count
    vectors: str | None = None
    word_size: Count
    min_count: Count
    word_dropout: Share
    dropout: Share
    learning_rate: Share
    batch_size: Count
    seed: Count
    held_out: Share
    patience: Count
    max_epochs: Count

    @property
    def is_fitted(self) -> bool:
        return hasattr(self, "network_")

    def fit(self, table: Table, targets: Targets, importance: Floats | None = None) -> Self:
        """Learn from the pairs whose SRs are known, apart or as one label. All count alike."""
        labels = list(zip(*targets.values(), strict=True))
        pairs = _as_pairs(table).select(np.array([all(row) for row in labels], dtype=bool))
        if not len(pairs):
            return self
        relations = (" ".join(map(str, row)).split() for row in labels if all(row))
        gold = torch.tensor([list(map(SR_LABELS.index, srs)) for srs in relations])
        self.combinations_, self.counts_ = np.unique(gold.numpy(), axis=0, return_counts=True)
        random = np.random.default_rng(self.seed)
        owners = pairs.mentions.owners[pairs.sources]
        documents = random.permutation(np.unique(owners))
        is_held = np.isin(owners, documents[: int(self.held_out * len(documents))])
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(self.seed)
            self.words_, embeddings = self._embeddings(pairs, owners[~is_held])
            passages = Passages(pairs, self.words_, self.context)
            self.network_ = self._network(embeddings, passages.heads.shape[1])
            self._train(passages, gold, is_held, random)
        # As the weights will be stored, so that a loaded model agrees.
        self.network_.half().float()
        return self

    def _embeddings(self, pairs: Pairs, documents: Indices) -> tuple[list[str], nn.Embedding]:
        """The vocabulary, whose first entry stands for every other word, and its vectors."""
        tokens = pairs.mentions.tokens
        counts: Counter[str] = Counter()
        for document in np.unique(documents):
            counts.update(tokens.lower[tokens.offsets[document] : tokens.offsets[document + 1]])
        if self.vectors:
            vectors = read_vectors(Path(self.vectors), counts)
            table = np.array(list(vectors.values()))
            table = np.vstack([table.mean(axis=0), table])
            frozen = nn.Embedding(len(table), table.shape[1]).requires_grad_(False)
            frozen.weight.copy_(torch.from_numpy(table))
            return ["", *vectors], frozen
        frequent = [word for word, count in counts.items() if count >= self.min_count]
        words = ["", *frequent, *sorted(set(_tag_words(tokens)))]
        embeddings = nn.Embedding(len(words), self.word_size)
        nn.init.normal_(embeddings.weight, std=0.5)
        return words, embeddings

    def _network(self, embeddings: nn.Embedding, mentions: int) -> SrNetwork:
        return SrNetwork(
            embeddings,
            mentions=mentions,
            position_size=self.position_size,
            hidden_size=self.hidden_size,
            attention=self.attention,
            dropout=self.dropout,
        )

    def _train(
        self,
        passages: Passages,
        gold: Tensor,
        is_held: NDArray[np.bool_],
        random: np.random.Generator,
    ) -> None:
        """Keep the epoch that gets most SRs right in the held-out documents."""
        network, held = self.network_, np.flatnonzero(is_held)
        optimizer = torch.optim.Adam(network.parameters(), self.learning_rate, fused=True)
        best_score, best_epoch, best_state = -1, 0, network.state_dict()
        for epoch in range(self.max_epochs):
            network.train()
            for rows in self._shuffled_batches(passages, np.flatnonzero(~is_held), random):
                batch = passages.batch(rows, 0 if self.vectors else self.word_dropout)
                # Section 4.3: the sum of the four SRs' negative log-likelihoods.
                loss = -network(batch).gather(2, gold[rows, :, None]).sum() / len(rows)
                optimizer.zero_grad()
                loss.backward()
                optimizer.step()
            answers = self._probabilities(passages, held).argmax(axis=2)
            score = (answers == gold[held].numpy()).sum()
            # With nothing held out, the last epoch is kept.
            if score > best_score or not len(held):
                best_score, best_epoch, best_state = score, epoch, deepcopy(network.state_dict())
            elif epoch - best_epoch >= self.patience:
                break
        network.load_state_dict(best_state)

    def _shuffled_batches(
        self, passages: Passages, rows: Indices, random: np.random.Generator
    ) -> list[Indices]:
        runs = max(len(rows) // (self.batch_size * _BATCHES_SORTED_TOGETHER), 1)
        batches = [
            batch
            for run in np.array_split(random.permutation(rows), runs)
            for batch in passages.by_length(run, self.batch_size)
        ]
        return [batches[index] for index in random.permutation(len(batches))]

    def predict(self, table: Table) -> dict[str, Distribution]:
        """A distribution for each SR, and one for the four together."""
        passages = Passages(_as_pairs(table), self.words_, self.context)
        probabilities = self._probabilities(passages, np.arange(len(table)))
        by_sr = zip(SR_NAMES, probabilities.swapaxes(0, 1), strict=True)
        apart = {sr: Distribution(list(SR_LABELS), softmax) for sr, softmax in by_sr}
        return apart | {JOINT: self._combined(probabilities)}

    def _combined(self, probabilities: Floats) -> Distribution:
        """Bayes' rule over the combinations seen in training, with the softmaxes as evidence.

        Each softmax's own best label often makes a combination that hardly ever occurs.
        """
        combinations, prior = self.combinations_, self.counts_ / self.counts_.sum()
        shares = np.einsum("k,kcs->cs", prior, combinations[:, None] == combinations)
        ratios = probabilities[:, np.arange(len(SR_NAMES)), combinations] / shares
        # The root, because the SRs come in two pairs that mostly say the same.
        odds = prior * np.sqrt(ratios.prod(axis=2))
        labels = [" ".join(SR_LABELS[label] for label in srs) for srs in combinations]
        return Distribution(labels, (odds / odds.sum(axis=1, keepdims=True)).astype(np.float32))

    def _probabilities(self, passages: Passages, rows: Indices) -> Floats:
        found = np.zeros((len(passages.starts), len(SR_NAMES), len(SR_LABELS)), np.float32)
        self.network_.eval()
        with torch.inference_mode():
            for group in passages.by_length(rows, PREDICTION_BATCH):
                found[group] = self.network_(passages.batch(group)).exp().numpy()
        return found[rows]

    def stored(self) -> tuple[dict[str, Any], Arrays]:
        weights = {
            name: tensor.half().numpy() for name, tensor in self.network_.state_dict().items()
        }
        return {}, weights | {
            "vocabulary": np.frombuffer("\n".join(self.words_).encode(), np.uint8),
            "combinations": self.combinations_,
            "counts": self.counts_,
        }

    def restore(self, description: Mapping[str, Any], arrays: Arrays) -> None:
        self.words_ = arrays["vocabulary"].tobytes().decode().split("\n")
        self.combinations_, self.counts_ = arrays["combinations"], arrays["counts"]
        weights = {name: torch.tensor(arrays[name]) for name in arrays if "." in name}
        word_size = weights["words.weight"].shape[1]
        mentions = (weights["forwards.weight_ih_l0"].shape[1] - word_size) // self.position_size
        with torch.random.fork_rng(devices=[]):
            self.network_ = self._network(nn.Embedding(len(self.words_), word_size), mentions)
        try:
            self.network_.load_state_dict(weights)
        except RuntimeError as error:
            raise ValueError(error) from None
