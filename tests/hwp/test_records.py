"""Seeded property tests: whatever the bytes, the reader gives a document or a ConversionError."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdf_to_md.errors import ConversionError
from pdf_to_md.hwp.container import open_container
from pdf_to_md.hwp.hwp5_records import split_records
from pdf_to_md.hwp.raw_text import scan_text
from tests.hwp import parts
from tests.hwp.files import hwp5, markdown, read, record_stream
from tests.hwp.parts import Part, Run, p

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
payloads = st.binary(max_size=80) | st.integers(4090, 4100).map(bytes)
records = st.lists(st.tuples(st.integers(0, 1023), st.integers(0, 1023), payloads), max_size=8)
SAMPLE = [
    *p(parts.page_setup(), parts.columns(2), "글", parts.note(1, "주", end=True), lines=[0]).records,
    *p(parts.table([["가", "나"], ["다", "라"]], top=0, caption="표"), shape=parts.NUMBER_2, lines=[9000]).records,
    *p(
        parts.group(("상자", 0, 0)), parts.picture(1), parts.equation("a"), parts.check_box("예", True), lines=[0]
    ).records,
]


@seeded
@given(records)
def test_records_come_back_as_written(written):
    assert split_records(record_stream(written)) == written


@seeded
@given(records.filter(bool), st.integers(1, 3))
def test_a_stream_that_is_cut_short_is_damaged(written, lost):
    with pytest.raises(ConversionError, match="middle of a record"):
        split_records(record_stream(written)[:-lost])


@seeded
@given(st.lists(st.tuples(st.text("가나ab𠀀", min_size=1), st.integers(0, 2), st.booleans()), min_size=1, max_size=6))
def test_text_survives_any_mix_of_shapes_and_controls(runs):
    items = [item for text, chars, control in runs for item in (Run(text, chars), *[parts.columns(1)] * control)]
    data = hwp5([p(*items)])
    written = "".join(text for text, _, _ in runs)
    assert "".join(inline.text for inline in read(data).blocks[1].inlines) == written
    assert [piece.text for piece in scan_text(open_container(data))] == [written]


@seeded
@given(
    st.lists(st.tuples(st.integers(0, len(SAMPLE) - 1), st.integers(0, 4), st.integers(0, 40), payloads), max_size=4)
)
def test_broken_records_never_crash_the_reader(changes):
    broken = list(SAMPLE)
    for index, level, kept, payload in changes:
        broken[index] = broken[index][0], level, broken[index][2][:kept] + payload
    data = hwp5([Part(broken, "")])
    with suppress(ConversionError):
        scan_text(open_container(data))
        assert "<!-- page 1 -->" in markdown(data)
