// Draws each frame, and gives for each what is wrong with the table's layout, and where its buttons are.
(text) => {
  const SLACK = 1.5;
  const LEAST_TARGET = 23.5;
  const SMALLEST_TEXT = 7;
  const all = (selector) => [...document.querySelectorAll(`.table :is(${selector})`)].filter(isDrawn);
  const isDrawn = (element) => element.checkVisibility({ opacityProperty: true }) && box(element).width > 0;
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => `${element.className} "${element.ariaLabel ?? element.textContent}"`;
  const overlap = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > SLACK &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > SLACK;
  const within = (inner, outer) =>
    inner.left > outer.left - SLACK &&
    inner.top > outer.top - SLACK &&
    inner.right < outer.right + SLACK &&
    inner.bottom < outer.bottom + SLACK;

  function faults() {
    const found = [];
    const root = document.documentElement;
    if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) found.push("the page scrolls");
    const parts = all(
      `.plate, .felt .open .tile, .trick .tile, .loose .tile, .turned-up, .stake, .previous, .caption, .words,
      .hand:has(.tile),
      .button:not(.on-panel), .heading, .bar > .facts, .paper`,
    );
    const boxes = parts.map(box);
    parts.forEach((part, place) => {
      if (!within(boxes[place], new DOMRect(0, 0, innerWidth, innerHeight))) found.push(`${name(part)} is cut off`);
      for (let other = 0; other < place; other++) {
        if (overlap(boxes[place], boxes[other])) found.push(`${name(part)} overlaps ${name(parts[other])}`);
      }
    });
    for (const tile of all(".hand .tile")) {
      const { x, y } = box(tile);
      const corners = [3, LEAST_TARGET - 1].flatMap((across) => [3, LEAST_TARGET - 1].map((down) => [x + across, y + down]));
      const hits = corners.map((corner) => document.elementFromPoint(...corner)?.closest(".tile"));
      if (!within(box(tile), box(tile.parentNode))) found.push(`${name(tile)} is outside the hand`);
      if (hits.some((hit) => hit !== tile && !hit?.matches(".selected"))) found.push(`${name(tile)} is covered`);
    }
    for (const button of all(".button")) {
      if (Math.min(box(button).width, box(button).height) < LEAST_TARGET) found.push(`${name(button)} is too small`);
    }
    for (const tile of all(".trick .tile, .loose .tile")) {
      if (box(tile).width < 20) found.push(`${name(tile)} is too small`);
    }
    for (const text of all(".button .label, .things, .paper, .table:not(.looked-over) .words")) {
      const isCut = text.scrollWidth > text.clientWidth + 1 || text.scrollHeight > text.clientHeight + 2;
      if (isCut && !text.matches(".on-panel *")) found.push(`${name(text)} is cut short`);
    }
    for (const text of all(".question, .plate h2")) {
      if (Number.parseFloat(getComputedStyle(text).fontSize) < SMALLEST_TEXT) found.push(`${name(text)} is unreadable`);
      if (!within(box(text), box(text.parentNode))) found.push(`${name(text)} is out of view`);
    }
    return found;
  }

  return JSON.parse(text).map((frame) => {
    window.show(frame);
    const buttons = all(".button, .hand:has(.tile)").map((button) => {
      const { left, top, right, bottom } = box(button);
      return [button.dataset.id, left, top, right, bottom];
    });
    return { faults: faults(), buttons };
  });
};
