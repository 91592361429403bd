import pytest

from pdf_to_md.language.sentences import has_korean_ending, is_sentence_end, is_unfinished


@pytest.mark.parametrize(
    ("text", "ends"), [("추진한다", True), ("완료됨", True), ("주요", False), ("부가세 포함", False)]
)
def test_a_korean_sentence_needs_no_stop(text, ends):
    assert has_korean_ending(text) == ends


@pytest.mark.parametrize(("text", "ends"), [("It rose.”", True), ("see Fig.", False), ("by Smith et al.", False)])
def test_the_stop_of_an_abbreviation_ends_nothing(text, ends):
    assert is_sentence_end(text) == ends


@pytest.mark.parametrize("text", ["현재 소득과", "기초로", "ESG에서", "정부의", "원금 또는", "the rate of", "one,"])
def test_a_particle_leaves_a_phrase_unfinished(text):
    assert is_unfinished(text)


@pytest.mark.parametrize("text", ["조사 결과", "관할법원의 합의", "정기 회의", "판매 경로", "example.org/"])
def test_a_noun_that_ends_like_a_particle_does_not(text):
    assert not is_unfinished(text)
