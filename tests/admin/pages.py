"""Using the admin's pages."""

import csv
import io

from django.urls import reverse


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
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))
