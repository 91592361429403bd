from pdf_to_md.hwp.model import Section


def paginate(sections: list[Section]) -> bool:
    return False
