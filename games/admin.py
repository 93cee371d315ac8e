"""Registers each feature's admin. No page there shows a snapshot, a deal, a seed or a seat key."""

from . import features

features.import_all("admin")
