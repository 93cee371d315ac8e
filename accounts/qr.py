import segno


def qr_data_uri(link: str) -> str:
    return str(segno.make(link, micro=False).svg_data_uri(light="#fff", omitsize=True))
