"""The words of the review page, in English and in Korean."""

from dataclasses import dataclass

from pdf_to_md.observe.signals import language_of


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
    meanings: dict[str, str]  # of notices and signals; a finding brings its own in English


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
    meanings={
        "running_text": "Header or footer",
        "hidden_text": "Hidden text",
        "picture_text": "Text inside a picture",
        "tracked_deletion": "Tracked deletion",
        "list_bullet": "List bullet",
        "margin_text": "Small print in the margin",
        "watermark": "Watermark",
        "repeated_table_header": "Repeated table header",
    },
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
    meanings={
        "running_text": "머리말·꼬리말",
        "hidden_text": "원본에서 보이지 않는 글",
        "picture_text": "그림 속의 글",
        "tracked_deletion": "변경 추적에서 삭제된 글",
        "list_bullet": "글머리표",
        "margin_text": "여백의 작은 글",
        "watermark": "워터마크",
        "repeated_table_header": "쪽마다 반복된 표 머리",
        "source_damaged": "원본 파일에서 이 쪽의 일부가 손상되었습니다",
        "ocr_confidence": "OCR이 글자를 잘못 읽었습니다",
        "long_token_ratio": "낱말이 띄어쓰기 없이 붙었습니다",
        "valid_char_ratio": "글자가 깨졌습니다",
        "line_length_p99": "줄바꿈이 사라졌습니다",
        "reference_length_ratio": "글의 대부분이 빠졌습니다",
        "text_lost": "원본에 있는 글이 빠졌습니다",
        "text_invented": "원본에 없는 글이 들어갔습니다",
        "text_doubled": "같은 글이 되풀이되었습니다",
        "number_changed": "숫자가 원본과 다릅니다",
        "word_spacing": "띄어쓰기가 원본과 다릅니다",
        "reading_order": "글의 순서가 바뀌었습니다",
        "cell_moved": "표의 값이 다른 칸에 들어갔습니다",
        "ragged_table": "표의 행마다 칸 수가 다릅니다",
        "dead_picture": "그림 파일이 없습니다",
        "unsound_text": "믿을 수 없는 텍스트 층의 글을 그대로 옮겼습니다",
        "transcript_loop": "옮겨 적은 글이 계속 되풀이됩니다",
        "transcript_cut_off": "옮겨 적은 글이 중간에 끊겼습니다",
        "transcript_refused": "이 쪽을 옮겨 적지 못했습니다",
    },
)


def labels_for(text: str) -> Labels:
    return KOREAN if language_of(text) in ("ko", "mixed") else ENGLISH
