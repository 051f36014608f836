"""A page printed by Chromium, read back."""

import pypdfium2


def sheets_of(page, **settings):
    return list(pypdfium2.PdfDocument(page.pdf(**settings)))


def text_of(sheet):
    return sheet.get_textpage().get_text_range().replace("\r\n", "\n")
