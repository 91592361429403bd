import json

import pytest

from pdf_to_md.observe.signals import PageSignals
from pdf_to_md.options import Options
from pdf_to_md.routing import route


@pytest.mark.parametrize(
    ("file_type", "signals", "auto", "classic"),
    [
        ("hwp5", {}, ("native", "kordoc"), "kordoc"),
        ("hwpx", {}, ("native", "kordoc"), "kordoc"),
        ("hwp3", {}, ("kordoc", ""), "kordoc"),
        ("hwpx_password", {}, ("kordoc", ""), "kordoc"),
        ("pdf", {"is_scan": True, "language": "ko"}, ("vision", ""), "vision"),
        ("pdf", {"cid_health": 0.79, "language": "en"}, ("vision", ""), "vision"),
        ("pdf", {"layout": "slide", "language": "ko"}, ("native", ""), "vision"),
        ("pdf", {"layout": "slide", "in_pictures": True}, ("vision", ""), "vision"),
        ("pdf", {"language": "ko", "cid_health": 0.80}, ("native", "kordoc"), "kordoc"),
        ("pdf", {"language": "en"}, ("native", "opendataloader"), "opendataloader"),
        ("pdf", {"language": "mixed"}, ("native", "opendataloader"), "vision"),
        ("pdf", {"language": "unknown"}, ("native", "opendataloader"), "vision"),
        ("pdf", {"is_blank": True}, ("none", ""), "none"),
    ],
)
def test_both_tables(file_type, signals, auto, classic):
    page = PageSignals(1, **signals)
    choice = route(file_type, page, Options())
    assert (choice.backend, choice.then) == auto
    assert route(file_type, page, Options(routing="classic")).backend == classic


@pytest.mark.parametrize("backend", ["native", "kordoc", "opendataloader"])
def test_a_scan_never_goes_to_a_text_backend(backend):
    assert route("pdf", PageSignals(1, is_scan=True), Options(backend=backend)).backend == "vision"


def test_observe_feeds_route(desk):
    observation = desk.run("observe", desk.sample("mixed.pdf"))
    assert [(page["idx"], page["language"], page["is_scan"]) for page in observation["pages"]] == [
        (1, "ko", False),
        (2, "en", False),
        (3, "unknown", True),
    ]
    assert (observation["file_type"], observation["doc_meta"]["aspect_ratio"]) == ("pdf", "A4")
    plan = desk.run("route", "-", stdin=json.dumps(observation).encode())["plan"]
    assert [(group["pages"], group["backend"]) for group in plan] == [([1, 2], "native"), ([3], "vision")]
    (desk.folder / "saved by PowerShell.json").write_text(json.dumps(observation), "utf-16")
    assert desk.run("route", "saved by PowerShell.json")["plan"] == plan
    assert desk.error("route", "-", stdin=b"{}")["code"] == "bad_observation"


def test_an_hwp_is_observed_by_its_content(desk):
    observation = desk.run("observe", desk.sample("report.hwpx", "misnamed.pdf"))
    assert (observation["file_type"], observation["doc_meta"]["primary_language"]) == ("hwpx", "ko")
