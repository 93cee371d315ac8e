"""A slow network for one page."""


def add_latency(person, milliseconds):
    session = person.page.context.new_cdp_session(person.page)
    session.send("Network.enable")
    unlimited = {"downloadThroughput": -1, "uploadThroughput": -1}
    session.send(
        "Network.emulateNetworkConditions", {"offline": False, "latency": milliseconds, **unlimited}
    )


def record_page_loads(person):
    """A list that gets the address of each whole page that is loaded from now on."""
    loads = []
    person.page.on(
        "request", lambda request: request.is_navigation_request() and loads.append(request.url)
    )
    return loads
