"""Downloads for a spreadsheet, in which no name can run as a formula."""

import csv
from collections.abc import Iterable, Sequence
from datetime import datetime
from io import BytesIO
from typing import Any

from django.http import HttpResponse
from django.utils import timezone

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\n")
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_TIME_WIDTH = 20  # characters. A time that does not fit is shown as ###


def xlsx_response(name: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> HttpResponse:
    """Make a workbook, which unlike CSV opens in the same way in every language."""
    from xlsxwriter import Workbook  # only here, to spare a small machine's memory

    file, options = BytesIO(), {"constant_memory": True, "remove_timezone": True}
    with Workbook(file, options) as workbook:
        sheet = workbook.add_worksheet()
        as_time = workbook.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        sheet.set_column(0, len(columns) - 1, _TIME_WIDTH)
        sheet.freeze_panes(1, 0)
        sheet.write_row(0, 0, columns, workbook.add_format({"bold": True}))
        for number, row in enumerate(rows, start=1):
            for column, value in enumerate(row):
                if isinstance(value, datetime):
                    sheet.write_datetime(number, column, timezone.localtime(value), as_time)
                elif isinstance(value, int | float | None):
                    sheet.write(number, column, value)
                elif value:  # `write` would take some text for a formula or a link
                    sheet.write_string(number, column, str(value))
    headers = {"Content-Disposition": f'attachment; filename="{name}.xlsx"'}
    return HttpResponse(file.getvalue(), content_type=_XLSX, headers=headers)


def csv_response(name: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{name}.csv"'
    response.write("\ufeff")  # or Excel takes å, ä and ö for something else
    # Quoted, so that a spreadsheet that splits on semicolons finds no cell inside a name.
    writer = csv.writer(response, quoting=csv.QUOTE_ALL)
    writer.writerow(columns)
    writer.writerows(map(_cell, row) for row in rows)
    return response


def _cell(value: Any) -> Any:
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M:%S}"
    if not isinstance(value, str):
        return value
    parts = value.split(";")
    return ";".join(f"'{p}" if p.lstrip(" ").startswith(_STARTS_A_FORMULA) else p for p in parts)
