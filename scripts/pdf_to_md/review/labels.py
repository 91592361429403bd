"""The words of the review page, in English and in Korean."""

from dataclasses import dataclass, field

from pdf_to_md.observe.language import language_of


@dataclass(frozen=True, slots=True)
class Labels:
    language: str
    review: str
    page: str
    source: str
    result: str
    states: dict[str, str]
    cutoff: str
    left_out: str
    no_image: str
    no_picture: str
    empty: str
    meanings: dict[str, str] = field(default_factory=dict)  # for VERIFY's signals and the kinds of notices


ENGLISH = Labels(
    language="en",
    review="Conversion review",
    page="Page {}",
    source="Source",
    result="Markdown",
    states={
        "failed": "Failed",
        "pending": "Not converted yet",
        "uncompared": "Not compared with source text",
        "passed": "Verified",
    },
    cutoff="cutoff",
    left_out="Left out on purpose",
    no_image="No image of this page is in this file. See the PDF.",
    no_picture="Picture not shown",
    empty="No text on this page",
)

KOREAN = Labels(
    language="ko",
    review="변환 결과 검토",
    page="{}쪽",
    source="원본",
    result="마크다운",
    states={
        "failed": "검증 실패",
        "pending": "아직 변환하지 않음",
        "uncompared": "원문과 대조하지 못함",
        "passed": "검증 통과",
    },
    cutoff="기준",
    left_out="일부러 뺀 내용",
    no_image="이 쪽의 이미지는 이 파일에 없습니다. 원본 PDF를 보세요.",
    no_picture="표시하지 못한 그림",
    empty="이 쪽에는 글이 없습니다",
)


def labels_for(text: str) -> Labels:
    return KOREAN if language_of(text) in ("ko", "mixed") else ENGLISH
