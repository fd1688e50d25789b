"""Which constants each slide gives. They are found ahead, while the class looks at other slides."""

from collections.abc import Sequence

from game.formats.deciding import AnswerSearch
from game.formats.decks import Slide
from game.replay.steps import Steps, work_on

_SLIDES_AHEAD = 3


class SlideGivens:
    def __init__(self, slides: Sequence[Slide]) -> None:
        self._slides = slides
        self._searches: dict[int, AnswerSearch] = {}
        self._unfinished: dict[int, Steps[set[str]]] = {}

    def names(self, index: int) -> frozenset[str]:
        """None is ever missing: until its search is over, a slide gives more than it needs."""
        slide = self._slides[index]
        found = self._search(index).names if slide.ask else set()
        return slide.locked | found

    def work(self, index: int, seconds: float) -> bool:
        """Go on with one slide's search. Returns whether it has just come to its end."""
        if self._slides[index].ask:
            self._search(index)
        if index in self._unfinished and work_on(self._unfinished[index], seconds):
            del self._unfinished[index]
            return True
        return False

    def work_ahead(self, index: int, seconds: float) -> None:
        """On the nearest slide that needs it, if this one does not."""
        for other in range(index, min(index + 1 + _SLIDES_AHEAD, len(self._slides))):
            if self._slides[other].ask and (
                other in self._unfinished or other not in self._searches
            ):
                if other != index:
                    self.work(other, seconds)
                return

    def _search(self, index: int) -> AnswerSearch:
        if index not in self._searches:
            slide = self._slides[index]
            search = self._searches[index] = AnswerSearch(
                slide, slide.locked | frozenset(slide.vary)
            )
            self._unfinished[index] = search.running()
        return self._searches[index]
