"""Using the admin's pages."""

import io

from django.urls import reverse
from openpyxl import load_workbook


def list_url(model):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")


def act(client, action, *rows, **more):
    fields = {"action": action, "_selected_action": [row.pk for row in rows], **more}
    return client.post(list_url(rows[0]), fields, follow=True)


def sanction(client, user, kind, follow=False, **more):
    return client.post(
        reverse("admin:sanction", args=[user.pk]),
        {"kind": kind, "reason": "Rude", "days": 2, **more},
        follow=follow,
    )


def said(response):
    return [str(message) for message in response.context["messages"]]


def listed(response):
    return list(response.context["cl"].result_list)


def exported(response):
    """The rows of a workbook, by their columns' names. No cell may be a formula or a link."""
    sheet = load_workbook(io.BytesIO(response.content)).active
    assert not [cell for row in sheet for cell in row if cell.data_type == "f" or cell.hyperlink]
    head, *rows = sheet.values
    return [dict(zip(head, row, strict=True)) for row in rows]
