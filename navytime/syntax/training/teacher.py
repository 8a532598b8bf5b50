"""The teacher: the lower layers of a pretrained transformer, fine-tuned on the treebank."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from navytime.core.errors import UsageError
from navytime.syntax.training.model import Model
from navytime.syntax.training.sentences import Sentence

# Syntax is in the middle layers, and the lowest gain little from tuning.
LAYERS = 8
FROZEN_LAYERS = 4
AVERAGED_LAYERS = 3
# Addresses and the like have dozens of pieces, and the transformer has 512 positions.
MAX_WORD_PIECES = 4
MAX_PIECES = 500
BATCH_TOKENS = 400
TRANSFORMER_RATE = 1e-4
PARSER_RATE = 2e-3


class Transformer(nn.Module):
    """A word's vector is the mean of its pieces' vectors in the top layers."""

    def __init__(self, name: str) -> None:
        super().__init__()
        try:
            self.tokenizer = AutoTokenizer.from_pretrained(name)
            self.encoder = AutoModel.from_pretrained(
                name, add_pooling_layer=False, hidden_dropout_prob=0, attention_probs_dropout_prob=0
            )
        except (OSError, ValueError) as error:
            raise UsageError(
                f"cannot load the teacher {name}: give the name of a RoBERTa or BERT model at "
                f"Hugging Face, or its folder ({str(error).splitlines()[0]})"
            ) from None
        del self.encoder.encoder.layer[LAYERS:]
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        self.width: int = self.encoder.config.hidden_size
        self.pieces = cache(self._pieces)

    def _pieces(self, form: str) -> list[int]:
        pieces: list[int] = self.tokenizer.encode(form, add_special_tokens=False)
        if len(pieces) > MAX_WORD_PIECES:
            return [*pieces[: MAX_WORD_PIECES - 1], pieces[-1]]
        return pieces or [self.tokenizer.unk_token_id]

    def forward(self, sentences: Sequence[list[str]]) -> Tensor:
        rows, owners = [], []
        for forms in sentences:
            words = [self.pieces(form) for form in forms]
            if sum(map(len, words)) > MAX_PIECES:
                words = [pieces[:1] for pieces in words]
            inner = [piece for pieces in words for piece in pieces]
            rows.append([self.tokenizer.cls_token_id, *inner, self.tokenizer.sep_token_id])
            owners.append([-1, *(word for word, pieces in enumerate(words) for _ in pieces), -1])
        padding = self.tokenizer.pad_token_id
        pieces = _padded(rows, padding)
        output = self.encoder(pieces, attention_mask=pieces != padding, output_hidden_states=True)
        vectors = torch.stack(output.hidden_states[-AVERAGED_LAYERS:]).mean(0)
        # Sentence by word by piece.
        belongs = _padded(owners, -1)[:, None] == torch.arange(len(sentences[0]))[:, None]
        return (belongs / belongs.sum(-1, keepdim=True)) @ vectors

    def halve(self) -> None:
        """Keep the matrices in bfloat16, once they are learned, so no batch has to convert them."""
        for layer in self.encoder.modules():
            if isinstance(layer, nn.Linear):
                layer.to(torch.bfloat16)

    def word_vectors(self, words: Sequence[str]) -> Tensor:
        """What it knows of each word out of context."""
        table = self.encoder.embeddings.word_embeddings.weight
        return torch.stack([table[self.pieces(f" {word}")].mean(0) for word in words])


class Teacher(Model):
    embed: Transformer

    def __init__(self, name: str, treebank: Sequence[Sentence]) -> None:
        embed = Transformer(name)
        width = embed.width // 4
        super().__init__(
            embed,
            treebank,
            inputs=embed.width,
            width=width,
            layers=2,
            role_width=width,
            dropout=0.15,
        )

    def size(self, forms: Sequence[str]) -> int:
        return sum(len(self.embed.pieces(form)) for form in forms)

    def optimizers(self) -> list[torch.optim.Optimizer]:
        pretrained = [weights for weights in self.embed.parameters() if weights.requires_grad]
        fresh = [weights for name, weights in self.named_parameters() if "embed." not in name]
        groups: list[dict[str, Any]] = [
            {"params": pretrained, "lr": TRANSFORMER_RATE},
            {"params": fresh},
        ]
        return [torch.optim.AdamW(groups, PARSER_RATE, betas=(0.9, 0.98), fused=True)]


def _padded(rows: list[list[int]], padding: int) -> Tensor:
    length = max(map(len, rows))
    return torch.tensor([row + [padding] * (length - len(row)) for row in rows])
