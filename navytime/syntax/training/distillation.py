"""The whole run: teacher, labelling, student, export.

Each step leaves its result in a work folder, under a hash of what went into it, so a run that
is started again does only what is missing.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
import xxhash

from navytime.syntax.segmentation import segment
from navytime.syntax.spelling import sentence_forms
from navytime.syntax.training import student as studying
from navytime.syntax.training import teacher as teaching
from navytime.syntax.training.fitting import Trainer, replacing
from navytime.syntax.training.sentences import Sentence
from navytime.syntax.training.student import Student
from navytime.syntax.training.teacher import Teacher

SHARD_SENTENCES = 8000
# Longer "sentences" are mostly tables and citations.
MAX_LENGTH = 80
# Of the teacher's sentences, these few are kept back to measure the student's agreement.
HELD_OUT_SHARE = 0.01


@dataclass(frozen=True, kw_only=True)
class Distillation:
    """`tokens` is how much of the plain text the teacher labels."""

    teacher: str
    teacher_epochs: int
    tokens: int
    width: int
    epochs: int
    trainer: Trainer
    work: Path

    def run(self, treebank: Sequence[Sentence], texts: Iterable[str], output: Path) -> None:
        """Write the student's weights to the file `output`."""
        self.work.mkdir(parents=True, exist_ok=True)
        plain = sample_sentences(texts, self.tokens)
        teacher, key = self._train_teacher(treebank)
        labelled = list(self._label(plain, teacher, key))
        cut = int(HELD_OUT_SHARE * len(labelled))
        student = self._train_student([*treebank, *labelled[cut:]], teacher)
        student.export(output)
        if cut:
            self.trainer.say(
                f"agreement with teacher: {self.trainer.score(student, labelled[:cut])}"
            )

    def _train_teacher(self, treebank: Sequence[Sentence]) -> tuple[Teacher, str]:
        torch.manual_seed(0)
        teacher = Teacher(self.teacher, treebank)
        key = _digest(self.teacher, self.teacher_epochs, self.trainer.bfloat16, treebank)
        self.trainer.fit(
            teacher,
            teacher.optimizers(),
            treebank,
            epochs=self.teacher_epochs,
            batch_tokens=teaching.BATCH_TOKENS,
            checkpoint=self.work / f"teacher-{key}.pt",
        )
        return teacher, key

    def _label(self, plain: list[list[str]], teacher: Teacher, key: str) -> Iterator[Sentence]:
        if self.trainer.bfloat16:
            teacher.embed.halve()
        for start in range(0, len(plain), SHARD_SENTENCES):
            shard = plain[start : start + SHARD_SENTENCES]
            path = self.work / f"labels-{_digest(key, shard)}.json"
            if not path.exists():
                with replacing(path) as partial:
                    partial.write_text(json.dumps(self.trainer.parse(teacher, shard)))
                self.trainer.say(f"labelled {start + len(shard):,} of {len(plain):,} sentences")
            yield from (Sentence(*columns) for columns in json.loads(path.read_text()))

    def _train_student(self, sentences: Sequence[Sentence], teacher: Teacher) -> Student:
        torch.manual_seed(0)
        student = Student(sentences, width=self.width)
        student.embed.start_from(teacher.embed.word_vectors)
        key = _digest(self.width, self.epochs, self.trainer.bfloat16, sentences)
        self.trainer.fit(
            student,
            student.optimizers(),
            sentences,
            epochs=self.epochs,
            batch_tokens=studying.BATCH_TOKENS,
            checkpoint=self.work / f"student-{key}.pt",
        )
        return student


def sample_sentences(texts: Iterable[str], tokens: int) -> list[list[str]]:
    """Distinct sentences in random order, with `tokens` in all. A larger sample starts the same."""
    distinct = {tuple(forms) for text in texts for forms in sentence_forms(segment(text))}
    sample = []
    for forms in sorted(distinct, key=_digest):
        if len(forms) <= min(MAX_LENGTH, tokens):
            sample.append(list(forms))
            tokens -= len(forms)
        elif len(forms) <= MAX_LENGTH:
            break
    return sample


def _digest(*inputs: object) -> str:
    return xxhash.xxh3_64_hexdigest(repr(inputs).encode())
