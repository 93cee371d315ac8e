"""What a reader can make out on a page, measured in the browser."""

# Text that is under 12 px, or that its box cuts off. A player's name may end in an ellipsis.
UNREADABLE = """() => {
  const faults = new Set();
  const around = (element) => (element ? [element, ...around(element.parentElement)] : []);
  const isForReaders = (element) => getComputedStyle(element).clipPath === "inset(50%)";
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const text = walker.currentNode.data.trim(), parent = walker.currentNode.parentElement;
    const size = parseFloat(getComputedStyle(parent).fontSize);
    if (!text || !size || !parent.checkVisibility() || around(parent).some(isForReaders)) continue;
    range.selectNodeContents(walker.currentNode);
    const box = range.getBoundingClientRect();
    if (!box.width) continue;
    if (size < 12) faults.add(`${size} px: ${text}`);
    for (const outer of around(parent)) {
      const { overflowX, overflowY, textOverflow } = getComputedStyle(outer);
      const edge = outer.getBoundingClientRect();
      if (/auto|scroll/.test(overflowX + overflowY)) break;
      if (textOverflow === "ellipsis" && parent.closest("bdi")) break;
      const isClipped = outer === document.documentElement || /hidden|clip/.test(overflowX);
      const isWider = box.right > edge.right + 1 || box.left < edge.left - 1;
      const isLower = box.bottom > edge.bottom + 3 && outer !== document.documentElement;
      if (isClipped && (isWider || isLower)) faults.add(`cut off: ${text}`);
    }
  }
  const table = document.querySelector("#table");
  if (table?.scrollWidth > table?.clientWidth + 1) faults.add("the table scrolls sideways");
  const pen = document.createElement("canvas").getContext("2d");
  for (const select of document.querySelectorAll("select:not([multiple])")) {
    const style = getComputedStyle(select), arrow = 20;
    const room = select.clientWidth - 2 * parseFloat(style.paddingLeft) - arrow;
    pen.font = style.font;
    for (const { text } of select.checkVisibility() ? select.options : []) {
      if (pen.measureText(text).width > room) faults.add(`cut off: ${text}`);
    }
  }
  return [...faults];
}"""

# The cards whose rank or pip something lies on, or that are out of their box's sight.
HIDDEN_RANKS = """(cards) => {
  const notices = [...document.querySelectorAll("#notices p")]
    .map((p) => p.getBoundingClientRect());
  return cards.filter((card) => {
    const { left, top, width } = card.getBoundingClientRect();
    return [0.12, 0.4, 0.72].some((down) => {
      const [x, y] = [left + width * 0.2, top + width * down];
      const isUnder = (box) => x > box.left && x < box.right && y > box.top && y < box.bottom;
      return notices.some(isUnder) || !card.contains(document.elementFromPoint(x, y));
    });
  }).map((card) => card.dataset.card);
}"""
