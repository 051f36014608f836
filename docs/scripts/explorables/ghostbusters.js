// Ghostbusters. Beliefs are kept as logarithms, so that no run of readings can round one down to zero.

import { ARROWS, announcer, clamp, format, formatLog, show, sum } from "./widget.js";

const INSTRUCTIONS = {
  Probe: "Press a square to take a reading there.",
  Inspect: "Press a square to see how the last reading changed its belief.",
  Bust: "Press the square where you think the ghost is. You get one try.",
};
const reducedMotion = matchMedia("(prefers-reduced-motion)");

/** An index drawn with the given probabilities. */
function draw(probabilities) {
  let rest = Math.random();
  const index = probabilities.findIndex((p) => (rest -= p) < 0);
  return index < 0 ? probabilities.length - 1 : index;
}

function percent(p) {
  if (p < 0.001) return "<0.1";
  if (p > 0.99) return ">99";
  return (100 * p).toFixed(p < 0.0995 ? 1 : 0);
}

export function start(root, { rows, cols, prior, colors, bands, sensor, shades }) {
  const game = root.querySelector(".game");
  const board = game.querySelector("[role=grid]");
  const squares = [...board.querySelectorAll("button")];
  const controls = game.elements;
  const place = (i) => [Math.floor(i / cols), i % cols];
  const name = (i) => `(${place(i).join(", ")})`;
  const distance = (i, j) => sum(place(i).map((x, axis) => Math.abs(x - place(j)[axis])));
  const band = (i, j) => bands[distance(i, j)];
  const say = (status) => show(game, { status });
  const announce = announcer(root);

  const tally = { games: 0, caught: 0, expected: 0 };
  let ghost, belief, readings, last, busted;
  let current = 0;

  const hidden = () => controls.hide.checked && busted === null;

  function newGame() {
    ghost = draw(prior);
    belief = prior.map(Math.log);
    readings = squares.map(() => []);
    last = busted = null;
    controls.tool.value = "Probe";
  }

  function probe(square) {
    const color = draw(sensor[band(square, ghost)]);
    const product = belief.map((log, g) => log + Math.log(sensor[band(square, g)][color]));
    const logZ = Math.log(sum(product.map(Math.exp)));
    last = { square, color, before: belief, product, logZ };
    belief = product.map((log) => log - logZ);
    readings[square].push(colors[color]);

    const best = belief.indexOf(Math.max(...belief));
    const lead = hidden() ? "" : ` Best guess: ${name(best)}, at ${percent(Math.exp(belief[best]))}%.`;
    say(`Probe ${readings.flat().length}: ${name(square)} reads ${colors[color]}.${lead}`);
    squares[square].querySelector(".reading").animate({ scale: [1.8, 1] }, reducedMotion.matches ? 0 : 250);
  }

  function bust(square) {
    const chance = Math.exp(belief[square]);
    busted = square;
    tally.games += 1;
    tally.caught += square === ghost;
    tally.expected += chance;
    const verdict = square === ghost ? "Busted!" : "Missed.";
    say(`${verdict} The ghost was at ${name(ghost)}. Your chance at ${name(square)} was ${percent(chance)}%.`);
    show(game, {
      tally: `Caught ${tally.caught} of ${tally.games}; the beliefs expected ${tally.expected.toFixed(1)} catches.`,
    });
  }

  function drawBoard() {
    game.classList.toggle("blind", hidden());
    controls.again.classList.toggle("primary", busted !== null);
    squares.forEach((square, i) => {
      const p = Math.exp(belief[i]);
      const [fill, ink] = shades[Math.floor(Math.cbrt(hidden() ? prior[i] : p) * (shades.length - 1))];
      const reading = readings[i].at(-1) ?? "";
      const revealed = busted !== null && i === ghost;
      square.style.cssText = `--fill: ${fill}; --ink: ${ink}`;
      square.dataset.reading = reading;
      square.classList.toggle("ghost", revealed);
      square.classList.toggle("busted", i === busted);
      show(square, {
        percent: hidden() ? "" : percent(p),
        letter: reading.charAt(0).toUpperCase(),
        facts: [!hidden() && "%", reading && `read ${reading}`, revealed && "the ghost"].filter(Boolean).join(", "),
      });
    });
  }

  /** Lay out the last update's arithmetic for the current square. */
  function explain() {
    squares.forEach((square, i) => square.classList.toggle("current", i === current));
    const updated = last !== null && !hidden();
    const used = updated ? `${band(last.square, current)} ${last.color}` : "";
    for (const cell of game.querySelectorAll("[data-entry]")) {
      cell.classList.toggle("used", cell.dataset.entry === used);
    }
    const texts = { square: name(current), before: "?", likelihood: "?", product: "?", z: "?", after: "?" };
    if (hidden()) {
      const counts = colors.map((color) => [readings[current].filter((read) => read === color).length, color]);
      const seen = counts.filter(([n]) => n > 0).map((count) => count.join(" "));
      texts.story = `Its belief is hidden until you bust. Readings here: ${seen.join(", ") || "none"}.`;
    } else if (!updated) {
      texts.story = "No readings yet, so every square is equally likely. Probe one to update.";
      texts.before = formatLog(belief[current]);
    } else {
      const away = distance(last.square, current);
      Object.assign(texts, {
        story: `It is at distance ${away} from the last probe, ${name(last.square)}, which read ${colors[last.color]}.`,
        before: formatLog(last.before[current]),
        likelihood: format(sensor[bands[away]][last.color]),
        product: formatLog(last.product[current]),
        z: formatLog(last.logZ),
        after: formatLog(belief[current]),
      });
    }
    show(game, texts);
  }

  function redraw() {
    drawBoard();
    explain();
  }

  function select(square) {
    current = square;
    explain();
  }

  squares.forEach((square, i) => {
    // Inspect holds on to the square that was pressed; with the other tools, pointing is enough.
    square.addEventListener("pointermove", () => i !== current && controls.tool.value !== "Inspect" && select(i));
    square.addEventListener("focus", () => {
      squares.forEach((other) => (other.tabIndex = other === square ? 0 : -1));
      select(i);
    });
    square.addEventListener("click", () => {
      const tool = busted === null ? controls.tool.value : "Inspect";
      current = i;
      if (tool === "Probe") probe(i);
      if (tool === "Bust") bust(i);
      redraw();
      if (tool === "Inspect") announce(game.querySelector(".arithmetic").textContent);
    });
    square.addEventListener("keydown", (event) => {
      const step = { ...ARROWS, Home: [-cols, 0], End: [cols, 0] }[event.key];
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      const [row, col] = place(i);
      squares[clamp(row + step[1], 0, rows - 1) * cols + clamp(col + step[0], 0, cols - 1)].focus();
    });
  });

  controls.hide.addEventListener("change", () => {
    if (busted === null) say(hidden() ? "Beliefs hidden." : "Beliefs shown.");
    redraw();
  });
  game.querySelector(".choice").addEventListener("change", () => {
    say(busted === null ? INSTRUCTIONS[controls.tool.value] : "This game is over. Inspect it, or start a new one.");
  });
  controls.again.addEventListener("click", () => {
    newGame();
    say("A new ghost is hiding. Probe a square.");
    redraw();
  });
  newGame();
  redraw();
}
