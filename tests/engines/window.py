"""A browser's window, used as a person does: by what it shows, with a real pointer."""

import os
from base64 import b64decode
from pathlib import Path

from tests.services import wait_until

from .error_log import TAKE_ERRORS

# A point where a tap reaches the element, once it is at rest and takes taps.
REACHABLE_POINT = """
    const element = document.querySelector(arguments[0]);
    if (!element || element.matches("[aria-disabled=true], .off")) return null;
    if (document.readyState !== "complete") return null;
    if (document.getAnimations().some(({ playState }) => playState === "running")) return null;
    element.scrollIntoView({ block: "nearest" });
    const { left, top, height } = element.getBoundingClientRect();
    const [x, y] = [Math.round(left + 14), Math.round(top + Math.min(height / 2, 24))];
    return element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
"""
TWO_FRAMES = "return new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))"


def soon(condition):
    return wait_until(condition, seconds=20)


class Window:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def open(self, path):
        self.driver.send("Navigate", url=self.site + path)
        soon(lambda: self.run("return document.readyState") == "complete")

    def resize(self, width, height):
        self.driver.send("SetWindowRect", width=width, height=height)
        soon(lambda: abs(self.run("return innerWidth") - width) < 60)

    def run(self, script, *arguments):
        return self.driver.send("ExecuteScript", script=script, args=arguments)

    def take_errors(self):
        return self.run(TAKE_ERRORS)

    def text(self, selector):
        """Empty if there is no such element, or if the page was left while the script ran."""
        return self.run("return document.querySelector(arguments[0])?.textContent", selector) or ""

    def cards(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((c) => c.dataset.card)"
        return self.run(script, selector)

    def wait_for_text(self, selector, text):
        soon(lambda: text in self.text(selector))

    def point(self, selector):
        return soon(lambda: self.run(REACHABLE_POINT, selector))

    def tap(self, selector):
        self._press(self.point(selector))

    def drag(self, selector, target):
        start, end = self.point(selector), self.point(target)
        self._press(start, {axis: (start[axis] + end[axis]) // 2 for axis in "xy"}, end)

    def _press(self, *points):
        first, *rest = ({"type": "pointerMove", "duration": 0, **point} for point in points)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        pointer = {
            "type": "pointer",
            "id": "finger",
            "parameters": {"pointerType": self.driver.pointer},
            "actions": [first, down, *rest, up],
        }
        self.driver.send("PerformActions", actions=[pointer])

    def shoot(self, name):
        """A screenshot, when SCREENSHOTS names a folder for them."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.run(TWO_FRAMES)  # or WebKit may show an earlier one
            picture = b64decode(self.driver.send("TakeScreenshot"))
            Path(folder).mkdir(exist_ok=True)
            Path(folder, f"{self.driver.name}-{name}.png").write_bytes(picture)
