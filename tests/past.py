"""Old games for tests."""

from io import BytesIO

from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from tests.factories import client_of


def workbook(sheets):
    book, file = Workbook(), BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


class Preview:
    """An organiser's page with games that are not stored yet."""

    def __init__(self, organiser, games):
        self.client, self.url = client_of(organiser.user), f"/c/{organiser.club.code}/past/"
        is_typed = isinstance(games, str)
        fields = {"games": games} if is_typed else {"file": SimpleUploadedFile("old", games)}
        self.page = self.client.post(self.url, fields)
        assert self.page.status_code == 200, self.page.context["form"].errors

    def select(self, selector):
        return BeautifulSoup(self.page.text, "html.parser").select(selector)

    @property
    def rows(self):
        return [" ".join(row.get_text(" ").split()) for row in self.select("#as-read li")]

    def send(self, button="agree", **answers):
        """An answer goes by the name that is asked about, or by its field's."""
        fields = {"draft": self.page.context["draft"], button: ""}
        for field, _count in self.page.context["form"].name_fields():
            fields[field.name] = answers.pop(field.label, field.value())
        fields |= {radio["name"]: "in" for radio in self.select(".doubt input")}
        return self.client.post(f"{self.url}preview/", fields | answers, follow=True)


def bring_in(organiser, games, **answers):
    page = Preview(organiser, games).send(**answers)
    assert page.status_code == 200, page.context["form"].errors
    return page
