"""Reads WordNet's database files: as a corpus for the LSA space, and as a list of words."""

import gzip
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from nlu.english import WordClass

_FILES = {
    "noun": WordClass.NOUN,
    "adj": WordClass.ADJECTIVE,
    "verb": WordClass.VERB,
    "adv": WordClass.ADVERB,
}
_CLASS_IN_SENSE_KEY = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
_RELATED = frozenset({"@", "@i", "&", "+", "\\", "^", "$"})
"""Broader, similar and derived words. Opposites and narrower words would blur a meaning."""

SynsetId = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Synset:
    word_class: WordClass
    words: tuple[str, ...]
    related: tuple[SynsetId, ...]
    gloss: str


def is_wordnet(path: Path) -> bool:
    return (path / "data.noun").is_file()


def documents(folder: Path) -> Iterator[str]:
    """One for each synset: its words, its gloss and its related words."""
    synsets = dict(_synsets(folder))
    for synset in synsets.values():
        related = [word for other in synset.related for word in synsets[other].words]
        yield " ".join([*synset.words, *synset.words, synset.gloss, *related])


def write_dictionary(folder: Path, file: Path) -> None:
    """Every single word with its commonest class, as `nlu.english` reads it."""
    uses: defaultdict[str, Counter[WordClass]] = defaultdict(Counter)
    for _, synset in _synsets(folder):
        for word in synset.words:
            uses[word.lower()][synset.word_class if word.islower() else WordClass.PROPER_NOUN] += 1
    for line in (folder / "cntlist.rev").read_text().splitlines():
        sense, _, count = line.split()
        word, _, code = sense.partition("%")
        if (kind := _FILES[_CLASS_IN_SENSE_KEY[code[0]]]) in uses[word]:
            uses[word][kind] += int(count)
    for name, kind in _FILES.items():
        for line in (folder / f"{name}.exc").read_text().splitlines():
            uses[line.split()[0]][kind] += 1
    words = defaultdict(list)
    for word, counts in sorted(uses.items()):
        if word.isalpha() and counts:
            words[counts.most_common(1)[0][0]].append(word)
    text = "".join(f"{kind}\t{' '.join(words[kind])}\n" for kind in WordClass)
    file.write_bytes(gzip.compress(text.encode("ascii"), mtime=0))


def _synsets(folder: Path) -> Iterator[tuple[SynsetId, Synset]]:
    for name, kind in _FILES.items():
        for line in (folder / f"data.{name}").read_text().splitlines():
            if line.startswith(" "):  # The licence.
                continue
            head, _, gloss = line.partition(" | ")
            offset, _, _, word_count, *fields = head.split()
            after_words = 2 * int(word_count, 16)
            words = tuple(w.partition("(")[0].replace("_", " ") for w in fields[:after_words:2])
            pointers = fields[after_words + 1 :][: 4 * int(fields[after_words])]
            related = tuple(
                (pointers[at + 2].replace("s", "a"), pointers[at + 1])
                for at in range(0, len(pointers), 4)
                if pointers[at] in _RELATED
            )
            yield (kind.value, offset), Synset(kind, words, related, gloss)
