// The map: folders that produce on the left, resources in the middle, folders that consume on the right.
const ROW = 34;
const FOLDER_ROW = 46;
const FOLDERS_A_SIDE = 12;
const OTHERS = '';
const SIDES = {producer: {from: 21, to: 34}, consumer: {from: 79, to: 66}};

// el makes an element. Strings among the children become text, whatever they hold.
function el(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

function button(className, onclick, ...children) {
  return Object.assign(el('button', className, ...children), {type: 'button', onclick});
}

function svg(tag, attributes) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

const plural = (n, noun) => `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;
const folderName = folder => folder === TOP ? '(top level)' : folder;

// boxOf returns the folder under which the map shows a site. The chosen folder has a box, however deep it lies.
function boxOf(site) {
  const usual = data.files[site.file].folder;
  const isInChosen = filters.folder && within(site.path, filters.folder);
  return isInChosen && !within(usual + '/', filters.folder) ? filters.folder : usual;
}

// boxesOf returns the folders on one side of some resources, each with its edges. The smallest share a box.
function boxesOf(resources, side) {
  const byFolder = new Map();
  for (const resource of resources) {
    for (const site of resource.live) {
      if (consumes(site) === (side === 'consumer')) append(byFolder, boxOf(site), {resource, site});
    }
  }
  const weight = ([folder, links]) => (folder === filters.folder ? 1e9 : 0) +
    new Set(links.map(link => link.resource)).size;
  const entries = [...byFolder].map(entry => ({entry, weight: weight(entry)}))
    .sort((a, b) => b.weight - a.weight).map(({entry}) => entry);
  if (entries.length > FOLDERS_A_SIDE) {
    const rest = entries.splice(FOLDERS_A_SIDE - 1);
    entries.push([OTHERS, rest.flatMap(([, links]) => links), plural(rest.length, 'other folder')]);
  }
  return entries.map(([folder, links, name]) => {
    const edges = new Map();
    for (const {resource, site} of links) edges.set(resource, edges.get(resource) || Boolean(site.ghost));
    return {
      folder, side, edges, name: name || folderName(folder),
      languages: [...new Set(links.map(link => link.site.language))],
      files: new Set(links.map(link => link.site.file)).size,
    };
  });
}

// untangle orders each column by where its neighbours stand, which removes most crossings.
function untangle(resources, sides) {
  const places = new Map();
  const note = column => column.forEach((item, i) => places.set(item, (i + 0.5) / column.length));
  const order = (column, neighbours) => {
    const means = new Map(column.map(item => {
      const near = neighbours(item);
      return [item, near.reduce((sum, other) => sum + places.get(other), 0) / (near.length || 1)];
    }));
    note(column.sort((a, b) => means.get(a) - means.get(b)));
  };
  note(resources);
  for (let round = 0; round < 4; round++) {
    for (const boxes of sides) order(boxes, box => [...box.edges.keys()]);
    order(resources, resource => sides.flat().filter(box => box.edges.has(resource)));
  }
  return places;
}

function folderNode(box) {
  const service = projects.has(box.folder)
    || projects.has(data.files.find(file => file.folder === box.folder)?.project);
  const node = button(`node folder ${box.side}${service ? ' service' : ''}`, () => chooseFolder(box.folder),
    el('span', 'name', el('bdi', '', box.name)),
    el('span', 'soft', `${plural(box.files, 'file')} · ${box.languages.join(', ')}`));
  node.setAttribute('aria-pressed', box.folder !== OTHERS && box.folder === filters.folder);
  return Object.assign(node, {title: box.name, disabled: box.folder === OTHERS});
}

function resourceNode(resource) {
  const node = button(resource.pattern ? 'node resource contract' : 'node resource', () => chooseResource(resource),
    el('span', 'soft', resource.kind), el('span', 'name', resource.name),
    resource.dropped && el('span', 'badge soft', 'dropped'),
    resource.risk && el('span', 'badge ' + resource.risk, resource.risk));
  node.dataset.id = node.title = resource.id;
  return node;
}

// drawMap returns the map of a few resources.
function drawMap(resources) {
  const sides = Object.keys(SIDES).map(side => boxesOf(resources, side));
  const places = untangle(resources, sides);
  const height = Math.max(resources.length * ROW, ...sides.map(boxes => boxes.length * FOLDER_ROW));
  const y = item => Math.round(places.get(item) * height);
  const canvas = svg('svg', {viewBox: `0 0 100 ${height}`, preserveAspectRatio: 'none', 'aria-hidden': true});
  const map = el('div', 'map', canvas);
  map.style.height = height + 'px';

  // lit holds, for each node, what lights up with it.
  const nodes = new Map(), lit = new Map();
  for (const item of [...resources, ...sides.flat()]) {
    const node = item.side ? folderNode(item) : resourceNode(item);
    node.style.top = y(item) + 'px';
    nodes.set(item, map.appendChild(node));
  }
  for (const box of sides.flat()) {
    const {from, to} = SIDES[box.side], middle = (from + to) / 2;
    for (const [resource, ghost] of box.edges) {
      const edge = svg('path', {class: ghost ? 'edge ghost' : 'edge',
        d: `M${from} ${y(box)}C${middle} ${y(box)} ${middle} ${y(resource)} ${to} ${y(resource)}`});
      canvas[ghost ? 'append' : 'prepend'](edge);
      for (const [one, other] of [[box, resource], [resource, box]]) {
        append(lit, nodes.get(one), edge);
        append(lit, nodes.get(one), nodes.get(other));
      }
    }
  }
  traceOnAttention(map, lit);
  map.onkeydown = moveByArrows;
  return map;
}

// traceOnAttention lights the edges of the node under the pointer or in focus, else those of the chosen resource.
function traceOnAttention(map, lit) {
  map.trace = node => {
    node ||= map.querySelector('.resource[aria-pressed="true"]');
    for (const old of map.querySelectorAll('.lit')) old.classList.remove('lit');
    for (const part of lit.get(node) || []) part.classList.add('lit');
    map.classList.toggle('tracing', Boolean(node));
  };
  map.onpointerover = event => map.trace(event.target.closest('.node'));
  map.onpointerleave = () => map.trace();
  map.addEventListener('focusin', event => map.trace(event.target));
  map.addEventListener('focusout', () => map.trace());
}

// moveByArrows moves the focus up and down a column, or across to the nearest node of the next.
function moveByArrows(event) {
  const [across, down] = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]}[event.key] || [];
  if (across === undefined) return;
  event.preventDefault();
  const columns = ['producer', 'resource', 'consumer'];
  const column = columns[columns.findIndex(name => event.target.classList.contains(name)) + across];
  const nodes = [...event.currentTarget.querySelectorAll(`.node.${column}:enabled`)];
  const distance = node => Math.abs(node.offsetTop - event.target.offsetTop);
  (down ? nodes[nodes.indexOf(event.target) + down] : nodes.sort((a, b) => distance(a) - distance(b))[0])?.focus();
}
