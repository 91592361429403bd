import pymupdf
import pytest

from pdf_to_md.cli.debug import main
from tests.support.typeset import Sheet


def columns_over_a_table(path):
    sheet = Sheet()
    for left, side in ((50, "left"), (320, "right")):
        for row in range(6):
            sheet.justify(left, left + 230, 100 + 14 * row, f"these words fill a line of the {side} column and")
    for row in range(3):
        for column in range(3):
            x, y = 50 + 160 * column, 300 + 20 * row
            sheet.page.draw_rect((x, y, x + 160, y + 20))
            sheet.put(x + 5, y + 14, f"항목 {row}{column}")
    sheet.pdf.save(path)
    return str(path)


def test_it_lists_the_reading_order_and_names_the_rules(tmp_path, capsys):
    main([columns_over_a_table(tmp_path / "쪽.pdf"), "1", "-o", str(tmp_path / "out")])
    printed = capsys.readouterr().out
    assert "3. table [50, 300, 530, 360] 항목 00" in printed
    assert "is proposed as a table? yes: a lattice" in printed
    assert "is a gutter? yes: both sides are prose" in printed
    assert "paragraph crosses a column or page? yes" in printed
    picture = pymupdf.Pixmap(str(tmp_path / "out" / "쪽.p1.debug.png"))
    zoom = picture.width / 595
    red, green, _ = picture.pixel(round(210 * zoom), round(310 * zoom))
    assert red > green + 60  # the black rule between two cells is drawn over


def test_a_page_that_the_file_lacks_is_a_plain_error(tmp_path):
    with pytest.raises(SystemExit, match="page"):
        main([columns_over_a_table(tmp_path / "a.pdf"), "9", "-o", str(tmp_path)])
