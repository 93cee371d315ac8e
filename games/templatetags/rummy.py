from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.board.jinja import render_part, render_piece
from games.common.cards import pictures
from games.common.numbers import score, signed
from games.rummy.cards import parse_cards

register = template.Library()


@register.simple_tag
def cards(text: str) -> SafeString:
    """`{% cards "7H 8H 9H" %}`: a picture made of real cards."""
    return format_html('<span class="fan">{}</span>', pictures(parse_cards(text)))


register.simple_tag(render_part, name="board_part")
register.simple_tag(render_piece, name="board_piece")
register.filter("score", score)
register.filter("signed", signed)
