"""Marks English sentences for translation without importing Django."""


def gettext_noop(message: str) -> str:
    return message
