'use strict';

const TONES = ['plain', 'faint', 'solid', 'accent', 'alert'];
const DENSE_COLUMNS = 30;
const STEP_MILLISECONDS = 450;

function valuesOf(frame) { return frame.value.split(' ').filter(Boolean).map(Number); }

// Fills the table with numbered rows and columns, and returns its cells row by row.
function buildBoard(table, rows, columns) {
  const dense = Math.max(rows, columns) > DENSE_COLUMNS;
  table.classList.toggle('dense', dense);
  const number = (line, value) => {
    const head = line.appendChild(document.createElement('th'));
    head.textContent = value > 0 && (!dense || value % 10 === 0) ? value : '';
  };
  const top = table.insertRow();
  for (let column = 0; column <= columns; column++) number(top, column);
  const cells = [];
  for (let row = 1; row <= rows; row++) {
    const line = table.insertRow();
    number(line, row);
    for (let column = 0; column < columns; column++) {
      const cell = line.insertCell();
      cell.append(document.createElement('b'), '');
      cells.push(cell);
    }
  }
  return cells;
}

// A cell is tinted by its value, against the highest of its frame.
function drawFrame(cells, frame) {
  const {marks, looks} = frame.dataset;
  const values = valuesOf(frame);
  const highest = Math.max(1, ...values);
  cells.forEach((cell, at) => {
    const look = looks.charCodeAt(at) - 'a'.charCodeAt(0);
    cell.className =
        TONES[look >> 2] + (look & 2 ? ' wall-above' : '') + (look & 1 ? ' wall-right' : '');
    // Before a number, the dot of an empty cell would read as a decimal point.
    cell.firstChild.textContent = values.length > 0 && marks[at] === '.' ? '' : marks[at].trim();
    if (values.length === 0) return;
    cell.lastChild.textContent = values[at];
    cell.style.setProperty('--tint', 'var(--heat)');
    cell.style.setProperty('--strength', `${(45 * Math.max(0, values[at])) / highest}%`);
  });
}

function startPlayer(player) {
  const part = (selector) => player.querySelector(selector);
  const frames = [...player.querySelectorAll('.frame')];
  const cells = buildBoard(part('table'), +player.dataset.rows, +player.dataset.columns);
  const highest = Math.max(1, ...frames.map((frame) => Math.max(...valuesOf(frame))));
  // Cells keep one width through all the frames.
  if (valuesOf(frames.at(-1)).length > 0) {
    part('table').style.setProperty('--cell', `${String(highest).length + 3}ch`);
  }
  const slider = part('input');
  const last = frames.length - 1;
  let timer = null;

  function show(step) {
    slider.value = step;
    const frame = frames[slider.valueAsNumber];
    part('.step').textContent =
        `Step ${slider.valueAsNumber + 1} of ${frames.length}: ${frame.title}`;
    slider.setAttribute('aria-valuetext', frame.title);
    drawFrame(cells, frame);
  }
  function pause() {
    clearInterval(timer);
    timer = null;
    part('.play').textContent = 'Play';
  }
  function go(step) {
    pause();
    show(step);
  }
  function playOrPause() {
    if (timer !== null) return pause();
    if (slider.valueAsNumber === last) show(0);
    part('.play').textContent = 'Pause';
    timer = setInterval(() => {
      show(slider.valueAsNumber + 1);
      if (slider.valueAsNumber === last) pause();
    }, STEP_MILLISECONDS);
  }

  const back = () => go(slider.valueAsNumber - 1);
  const next = () => go(slider.valueAsNumber + 1);
  part('.back').addEventListener('click', back);
  part('.next').addEventListener('click', next);
  part('.play').addEventListener('click', playOrPause);
  slider.addEventListener('input', () => go(slider.valueAsNumber));

  // Keys reach the first player from anywhere, unless they would scroll something else.
  const anywhere = {ArrowLeft: back, ArrowRight: next, p: playOrPause, P: playOrPause};
  const inside = {...anywhere, Home: () => go(0), End: () => go(last)};
  document.addEventListener('keydown', (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const owner = event.target.closest?.('.player, pre, .scroll[tabindex]');
    const isFirst = player === document.querySelector('.player');
    const action = owner === player ? inside[event.key] : !owner && isFirst && anywhere[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
  show(+player.dataset.start);
}

document.querySelectorAll('.player').forEach(startPlayer);

for (const mark of document.querySelectorAll('mark')) {
  const pane = mark.closest('pre');
  const isAtTheSide = mark.offsetLeft > pane.clientWidth * 0.8;
  pane.scrollTo(
      isAtTheSide ? mark.offsetLeft - pane.clientWidth / 2 : 0,
      mark.offsetTop - pane.clientHeight / 2);
}

const theme = document.getElementById('theme');
theme.hidden = false;
theme.addEventListener('click', () => document.documentElement.classList.toggle('swapped'));
