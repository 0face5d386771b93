"""Words to put in another's place, looked up in WordNet's database files."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from nlu.english import PLAIN_WORDS
from nlu.experiment.extra import ExperimentError

DEBIAN_WORDNET = Path("/usr/share/wordnet")
_FILES = {"1": "noun", "2": "verb", "3": "adj", "5": "adj"}
"""By the digit that starts a sense key."""
COMMON_SENSES = 2
COMMON_SYNONYMS = 3


class Swap(StrEnum):
    COMMON = "feature/common synonym"
    RARE = "feature/rare synonym"
    SPECIFIC = "feature/more specific"


@dataclass(frozen=True, slots=True)
class _Sense:
    words: tuple[str, ...]
    narrower: tuple[int, ...]


class Thesaurus:
    """Takes each word in its commonest part of speech, and its two commonest senses."""

    def __init__(self, folder: Path = DEBIAN_WORDNET) -> None:
        self._folder = folder
        self._uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._offsets: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
        try:
            self._read_index()
        except (OSError, ValueError):
            raise ExperimentError(
                f"Synonyms come from WordNet, whose files are not in {folder}."
                " On Debian and Ubuntu, install the package wordnet-base."
            ) from None

    def replacements(self, word: str, swap: Swap) -> list[str]:
        parts = self._offsets.get(word)
        if not parts or word in PLAIN_WORDS:
            return []
        part = max(parts, key=lambda one: self._uses[word][one])
        senses = [self._sense(part, int(offset)) for offset in parts[part][:COMMON_SENSES]]
        if swap is Swap.SPECIFIC:
            senses = [self._sense(part, offset) for one in senses for offset in one.narrower]
        others = {other for sense in senses for other in sense.words if other.islower()} - {word}
        ranked = sorted(others, key=lambda other: (-self._uses[other][part], other))
        common = [other for other in ranked[:COMMON_SYNONYMS] if self._uses[other][part]]
        chosen = {Swap.COMMON: common, Swap.RARE: ranked[len(common) :], Swap.SPECIFIC: ranked}
        return [other.replace("_", " ") for other in chosen[swap]]

    def _read_index(self) -> None:
        for line in (self._folder / "cntlist.rev").read_text().splitlines():
            key, _, count = line.split()
            word, _, code = key.partition("%")
            self._uses[word][_FILES.get(code[0], "")] += int(count)
        for part in dict.fromkeys(_FILES.values()):
            for line in (self._folder / f"index.{part}").read_text().splitlines():
                if not line.startswith(" "):  # The licence is indented.
                    word, _, senses, *fields = line.split()
                    self._offsets[word][part] = fields[-int(senses) :]

    def _sense(self, part: str, offset: int) -> _Sense:
        with (self._folder / f"data.{part}").open("rb") as stream:
            stream.seek(offset)
            _, _, _, count, *fields = stream.readline().decode().partition(" | ")[0].split()
        words = tuple(word.partition("(")[0] for word in fields[: 2 * int(count, 16) : 2])
        narrower = (int(fields[at + 1]) for at, symbol in enumerate(fields) if symbol == "~")
        return _Sense(words, tuple(narrower))
