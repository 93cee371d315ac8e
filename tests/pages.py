"""Reading what the site sends."""

import re
from html import unescape

from django.utils.html import strip_tags


def state(markup):
    tag = re.search(r'<div id="table"[^>]*>', markup)[0]
    return dict(re.findall(r'data-(\w+)="([^"]*)"', tag))


def notices(response):
    found = re.search(r'<div id="notices"[^>]*>(.*?)</div>', response.text, re.DOTALL)
    return unescape(strip_tags(found[1]))


def post(client, table, action, **fields):
    """Posts one of the table's forms, and returns the page that follows."""
    return client.post(f"/t/{table.code}/{action}/", fields, follow=True)
