import io
import re
import string

import pygame
import pytest
from babel.messages.mofile import read_mo

from game.formats.decks import lesson_paths
from game.formats.problems import TOPICS, problem_paths
from game.gfx import fonts
from tools import translations

TEXTS = translations.source_texts()
every_language = pytest.mark.parametrize("language", translations.TRANSLATED)


def catalogue(language):
    return {m.id: m.string for m in translations.read_catalogue(language) if m.id and not m.fuzzy}


def fields(text):
    return {name for _text, name, _spec, _conversion in string.Formatter().parse(text) if name}


@every_language
def test_every_text_is_translated_with_the_same_fields(language):
    translated = catalogue(language)
    assert [text for text in TEXTS if not translated.get(text)] == []
    assert translated.keys() == TEXTS.keys(), "run: python -m tools.translations"
    assert [text for text in TEXTS if fields(text) != fields(translated[text])] == []


@every_language
def test_the_compiled_catalogue_is_current(language):
    compiled = translations.po_path(language).with_suffix(".mo").read_bytes()
    fresh = translations.compiled(translations.read_catalogue(language))
    # Only the texts are compared: the heading names the version of Babel.
    old, new = (
        {m.id: m.string for m in read_mo(io.BytesIO(mo)) if m.id} for mo in (compiled, fresh)
    )
    assert old == new and len(new) == len(TEXTS)


@pytest.mark.parametrize("face", ["regular", "bold"])
def test_the_font_has_every_sign(face):
    texts = [*TEXTS, *(path.read_text("utf-8") for path in lesson_paths())]
    texts += [path.read_text("utf-8") for topic in TOPICS for path in problem_paths(topic)]
    texts += [text for language in translations.TRANSLATED for text in catalogue(language).values()]
    texts += [path.read_text("utf-8") for path in translations.SOURCE.glob("[sq]*/*.py")]
    font = fonts.font(fonts.Type(face, 20))

    def ink(sign):
        return pygame.image.tobytes(font.render(sign, True, "white"), "RGBA")

    signs = {sign for text in texts for sign in text if sign.isprintable() and sign != " "}
    assert ink("龍") == ink("龘"), "a missing sign is drawn as one and the same box"
    assert sorted(sign for sign in signs if ink(sign) == ink("龍")) == []


@pytest.mark.parametrize(("language", "word"), [("es", "lecci"), ("uk", "уро"), ("ru", "урок")])
def test_a_lesson_has_one_name_in_each_language(language, word):
    for message in translations.read_catalogue(language):
        assert not re.search(r"\bdecks?\b(?!})", message.id)
        assert "lesson" not in message.id.lower() or word in message.string.lower()
