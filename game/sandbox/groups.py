"""Sorting bodies and walls into groups, by the touches that they are in."""

from collections.abc import Iterable, Iterator

Word = str  # a name or a tag
Pairing = tuple[Word, Word]  # who, and what it meets


class Groups:
    """Group 0 is in no touch. The engine reports a pair of shapes only if their groups meet."""

    def __init__(self, pairings: Iterable[Pairing] = (), passing: Iterable[Pairing] = ()) -> None:
        self.pairings, self.passing = tuple(dict.fromkeys(pairings)), frozenset(passing)
        self._words = {word for pairing in self.pairings for word in pairing}
        self._numbers: dict[frozenset[Word], int] = {frozenset(): 0}
        self.has_grown = True

    def of(self, words: Iterable[Word]) -> int:
        own = frozenset(self._words.intersection(words))
        if own not in self._numbers:
            self._numbers[own], self.has_grown = len(self._numbers), True
        return self._numbers[own]

    def meetings(self) -> Iterator[tuple[int, int, bool]]:
        """Each two groups that meet, and whether they pass through each other."""
        members: dict[Word, list[int]] = {}
        for words, number in self._numbers.items():
            for word in words:
                members.setdefault(word, []).append(number)
        passes: dict[tuple[int, int], bool] = {}
        for who, met in self.pairings:
            for first in members.get(who, ()):
                for second in members.get(met, ()):
                    key = min(first, second), max(first, second)
                    passes[key] = passes.get(key, False) or (who, met) in self.passing
        return ((*key, does) for key, does in passes.items())
