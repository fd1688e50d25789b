import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.text.language import set_language, system_language
from game.text.numbers import format_exact, format_number
from game.text.parsing import UserError, match_name, parse_number, parse_typed


@pytest.mark.parametrize(
    ("raw", "number"),
    [
        ("9,8", 9.8),
        (" 9.8 ", 9.8),
        ("−3", -3),
        ("–3", -3),
        ("1 000", 1e3),
        (",5", 0.5),
        ("1.625", 1.625),
        ("1e3", 1e3),
        ("+2.", 2),
    ],
)
def test_numbers_as_people_type_them(raw, number):
    assert parse_number(raw) == number


@pytest.mark.parametrize("raw", ["nan", "inf", "1e999", "", "9,8,1", "1_0", "2 3", "1,000", "½"])
def test_what_is_not_one_number_is_refused_and_quoted(raw):
    with pytest.raises(UserError, match=f"“{raw}”"):
        parse_number(raw)


@given(st.floats(-1e8, 1e8), st.sampled_from(["en", "es"]))
def test_what_is_shown_can_be_typed_back(number, language):
    set_language(language)
    assert parse_typed(format_exact(number)) == pytest.approx(number, rel=1e-9)
    assert parse_typed(format_number(number)) == pytest.approx(number, rel=1e-5, abs=1e-4)


@pytest.mark.parametrize(
    ("raw", "advice"),
    [("1,250", "1.25 or 1250"), ("−12,345", "-12.345 or -12345"), ("10.000", "10 or 10000")],
)
def test_what_may_be_thousands_or_decimals_is_refused(raw, advice):
    with pytest.raises(UserError, match=f"Write {advice}"):
        parse_number(raw)


def test_other_commas_are_decimal():
    raws = ["0,250", ",250", "1,25", "1,2500", "1 000,001"]
    assert [*map(parse_number, raws)] == [0.25, 0.25, 1.25, 1.25, 1000.001]


@pytest.mark.parametrize(
    ("language", "raw", "number"),
    [
        ("en", "1,000", 1000),
        ("en", "-1,250,000.5", -1250000.5),
        ("en", "1.250", 1.25),
        ("en", "9,8", 9.8),
        ("ru", "1,000", 1),
        ("ru", "1.250", 1.25),
        ("es", "1 250", 1250),
        ("es", "9.8", 9.8),
    ],
)
def test_a_typed_number_follows_the_language(language, raw, number):
    set_language(language)
    assert parse_typed(raw) == number


def test_in_spanish_a_point_before_three_digits_is_refused():
    set_language("es")
    with pytest.raises(UserError, match=r"1,25 .*1250"):
        parse_typed("1.250")


def test_a_half_rounds_up():
    assert format_number(126.5625) == "126.563"


def test_a_wrong_name_gets_the_nearest_right_one():
    with pytest.raises(UserError, match=r"No “gravty”\. Did you mean “gravity”\?"):
        match_name("gravty", ["speed", "gravity"], "No {name}.")


@pytest.mark.parametrize(
    ("setting", "language"), [("uk_UA.UTF-8", "uk"), ("ca:es", "es"), ("de_DE", "en"), ("C", "en")]
)
def test_the_language_comes_from_the_system(monkeypatch, setting, language):
    monkeypatch.setenv("LANGUAGE", setting)
    assert system_language() == language
