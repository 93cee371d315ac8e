"""An invitation's first visit, on a cheap phone with a slow line and an empty cache."""

from statistics import median

from playwright.async_api import async_playwright

from tests import clubs
from tests.browser.programs import QUIET, chromium_path
from tests.factories import guest, waiting

from .rig import Figure

LINE = {"offline": False, "latency": 562, "downloadThroughput": 180_000, "uploadThroughput": 84_000}
CPU_SLOWDOWN = 4
# Modules have run by the time of DOMContentLoaded.
MEASURE = """() => {
    const [page] = performance.getEntriesByType("navigation");
    const [paint] = performance.getEntriesByName("first-contentful-paint");
    const files = [page, ...performance.getEntriesByType("resource")];
    return [
        paint.startTime / 1000,
        page.domContentLoadedEventEnd / 1000,
        files.filter((file) => file.initiatorType !== "fetch").length,
        files.reduce((sum, file) => sum + file.transferSize, 0) / 1000,
    ];
}"""
READY = "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd / 1000"


async def first_visits(server, scale):
    host = guest("Åsa")
    pages = {"a table's": waiting(host, seats=8), "a club's": clubs.club_of(host)[0].club}
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
        for whose, place in pages.items():
            url = server.url + place.get_absolute_url()
            names = clubs.NAMES[: max(1, scale(500) // 100)]
            visits = [await visit(browser, url, name) for name in names]
            painted, ready, requests, kilobytes, next_page = map(median, zip(*visits, strict=True))
            yield Figure(f"{whose} invitation on a slow phone: painted", painted, 1.5, " s")
            yield Figure("  its scripts are ready", ready, 3.5, " s")
            yield Figure("  requests until then", requests)
            yield Figure(
                "  bytes, with all that it fetches for the next page", kilobytes, 150, " KB"
            )
            yield Figure("  from joining until that page's scripts are ready", next_page, unit=" s")


async def visit(browser, url, name):
    context = await browser.new_context(viewport={"width": 360, "height": 640}, is_mobile=True)
    page = await context.new_page()
    devtools = await context.new_cdp_session(page)
    await devtools.send("Network.enable")
    await devtools.send("Network.emulateNetworkConditions", LINE)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    await page.goto(url, wait_until="networkidle")
    figures = await page.evaluate(MEASURE)
    await page.locator("[name=name]").fill(name)
    async with page.expect_navigation():
        await page.locator("[name=name]").press("Enter")
    next_page = await page.evaluate(READY)
    await context.close()
    return [*figures, next_page]
