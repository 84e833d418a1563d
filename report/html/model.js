// The report, indexed for the views. Nothing here touches the page but to read the data.
const data = JSON.parse(document.getElementById('data').textContent);

const RANKS = {high: 3, medium: 2, low: 1};
const FOLDERS_ON_MAP = 22;
// No folder's path is ".", so it can stand for the files at the top.
const TOP = '.';
// These kinds have so many names that the map shows only those that are contracts or have findings, unless asked.
const CROWDED_KINDS = ['config', 'message', 'key', 'symbol', 'file'];

const rank = risk => RANKS[risk] || 0;
const kindOf = id => id.slice(0, id.indexOf(':'));
const parentOf = path => path.includes('/') ? path.slice(0, path.lastIndexOf('/')) : TOP;
const within = (path, folder) => folder === TOP ? !path.includes('/') : path.startsWith(folder + '/');
const consumes = site => site.access === 'read' || site.access === 'call';

function append(map, key, value) {
  if (!map.has(key)) map.set(key, []);
  map.get(key).push(value);
}

// indexResources links sites to files and columns to tables. A table stands for its columns too.
function indexResources() {
  const byID = new Map(data.resources.map(resource => [resource.id, resource]));
  for (const resource of data.resources) {
    resource.kind = kindOf(resource.id);
    resource.name = resource.id.slice(resource.kind.length + 1);
    resource.columns = [];
    resource.findings = [];
    for (const site of resource.sites) Object.assign(site, data.files[site.file]);
    resource.live = resource.sites.filter(site => !site.aside);
    resource.text = [resource.id, ...new Set(resource.sites.map(site => site.path))].join('\n').toLowerCase();
  }
  for (const finding of data.findings) {
    for (const resource of finding.resources.map(id => byID.get(id))) {
      resource.findings.push(finding);
      if (rank(finding.risk) > rank(resource.risk)) resource.risk = finding.risk;
    }
    finding.text = [finding.rule, finding.path, finding.message, finding.quote,
      ...finding.resources].join('\n').toLowerCase();
  }
  for (const column of data.resources.filter(resource => resource.kind === 'column')) {
    const table = column.table = byID.get('table:' + column.name.slice(0, column.name.lastIndexOf('.')));
    if (!table) continue;
    table.columns.push(column);
    column.dropped ||= table.dropped;
    for (const site of column.live) table.live.push(site);
    if (rank(column.risk) > rank(table.risk)) table.risk = column.risk;
  }
  return byID;
}

// chooseFolders picks the folders that the map shows, and gives each file the nearest of them.
// It opens the fullest folder first, so that detail goes where the code is.
function chooseFolders() {
  const files = [...new Set(data.resources.flatMap(resource => resource.live.map(site => site.file)))]
    .map(i => data.files[i]);
  const weights = new Map(), children = new Map();
  for (const file of files) {
    for (let folder = parentOf(file.path); folder !== TOP; folder = parentOf(folder)) {
      if (!weights.has(folder)) append(children, parentOf(folder), folder);
      weights.set(folder, (weights.get(folder) || 0) + 1);
    }
  }
  const chosen = new Set([TOP, ...(children.get(TOP) || []), ...projects]);
  const nearest = path => {
    let folder = parentOf(path);
    while (!chosen.has(folder)) folder = parentOf(folder);
    return folder;
  };
  const waiting = [...chosen].flatMap(folder => children.get(folder) || []);
  while (waiting.length && new Set(files.map(file => nearest(file.path))).size < FOLDERS_ON_MAP) {
    const folder = waiting.sort((a, b) => weights.get(a) - weights.get(b)).pop();
    if (weights.get(folder) < 3) break;
    chosen.add(folder);
    for (const child of children.get(folder) || []) waiting.push(child);
  }
  for (const file of data.files) file.folder = nearest(file.path);
}

// allFolders returns each folder that holds anything which a view shows.
function allFolders() {
  const all = new Set([TOP]);
  for (const {path} of [...data.files, ...data.findings, ...data.possible, ...data.gaps]) {
    for (let folder = parentOf(path); !all.has(folder); folder = parentOf(folder)) all.add(folder);
  }
  return [...all].filter(Boolean).sort();
}

// mapOrder keeps the report's order, but lets each kind be seen early: no kind takes more than its turn's share.
function mapOrder() {
  const turns = new Map();
  const place = resource => {
    const group = (resource.pattern ? 'contract ' : resource.risk ? 'ghost ' : 'other ') + resource.kind;
    turns.set(group, (turns.get(group) || 0) + 1);
    const share = resource.kind === 'table' || resource.kind === 'route' ? 3 : 1;
    return (resource.pattern ? 0 : resource.risk ? 1e6 : 2e6) + Math.ceil(turns.get(group) / share);
  };
  return data.resources.filter(resource => resource.live.length || resource.findings.length)
    .map(resource => ({resource, place: place(resource)})).sort((a, b) => a.place - b.place)
    .map(entry => entry.resource);
}

const projects = new Set(data.files.map(file => file.project).filter(Boolean));
const resourcesByID = indexResources();
chooseFolders();
const mapped = mapOrder();

// wordsOf splits a search. A path's parameters may be written in any framework's way: /lists/:id is /lists/{}.
const wordsOf = search => search.toLowerCase().split(/\s+/).filter(Boolean)
  .map(word => word.replace(/\/(:\w+|\{\w+\}|<[^/>]+>|\[\w+\])/g, '/{}'));

// fits tells whether a name may be what a pattern stands for, in which {} is any text.
function fits(pattern, name) {
  const pieces = pattern.split('{}').map(piece => piece.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${pieces.join('.*')}$`, 'i').test(name);
}

// gapsOf returns the computed names and the blind spots that may hide a use of a resource.
function gapsOf(resource) {
  return data.gaps.filter(gap => [resource, resource.table].some(part => part?.kind === gap.of &&
    (!gap.pattern || fits(gap.pattern, part.name) || fits(gap.pattern, part.name.split('.').pop()))));
}

// passes tells whether something meets the filters. It may have several risks, kinds and paths.
function passes(filters, {risks, kinds, paths, text}) {
  return (!filters.risk || !risks || risks().includes(filters.risk))
    && (!filters.kind || kinds().includes(filters.kind))
    && (!filters.folder || paths().some(path => within(path, filters.folder)))
    && filters.words.every(word => text.includes(word));
}

// isFolded tells whether the map leaves a resource out until it is asked for.
function isFolded(resource, filters) {
  if (filters.words.length || data.answer?.resource === resource.id) return false;
  if (resource.findings.some(finding => finding.risk === filters.risk)) return false;
  const isUsed = () => resource.findings.length || resource.live.some(site => site.ghost);
  if (resource.dropped && !isUsed()) return true;
  if (filters.kind) return false;
  if (resource.table) return resource.table.live.length > 0;
  return !data.answer && CROWDED_KINDS.includes(resource.kind) && !resource.pattern && !resource.findings.length;
}

function matching(filters) {
  const found = mapped.filter(resource => passes(filters, {
    risks: () => [resource.risk, ...resource.findings.map(finding => finding.risk)], kinds: () => [resource.kind],
    paths: () => [...resource.live, ...resource.findings].map(site => site.path), text: resource.text,
  }));
  // What a search names comes before what only stands in a file of that name.
  const isNamed = resource => filters.words.every(word => resource.id.toLowerCase().includes(word));
  const isExact = resource => filters.words.includes(resource.name.toLowerCase());
  return found.sort((a, b) => isExact(b) - isExact(a) || isNamed(b) - isNamed(a));
}

// tiesOf returns the calls that a service makes and those that it gets, each with the other side's name.
const tiesOf = service => [
  ...(service.calls || []).map(call => ({...call, way: 'calls', other: call.to})),
  ...data.services.flatMap(caller => (caller.calls || []).filter(call => call.to === service.name)
    .map(call => ({...call, way: 'is called by', other: caller.name}))),
];

const textOf = line => [line.path, line.kind, line.quote].join('\n').toLowerCase();

const select = {
  map: filters => matching(filters).filter(resource => !isFolded(resource, filters)),
  findings: filters => data.findings.filter(finding => passes(filters, {
    risks: () => [finding.risk], kinds: () => finding.resources.map(kindOf), paths: () => [finding.path],
    text: finding.text,
  })),
  services: filters => data.services.filter(service => passes(filters, {
    kinds: () => tiesOf(service).flatMap(tie => tie.via.map(kindOf)), paths: () => [service.folder + '/'],
    text: [service.name, service.folder, ...tiesOf(service).flatMap(tie => tie.via)].join('\n').toLowerCase(),
  })),
  possible: filters => data.possible.filter(line => passes(filters, {
    kinds: () => [kindOf(line.kind)], paths: () => [line.path], text: textOf(line),
  })),
  gaps: filters => {
    const named = data.resources.filter(resource => filters.words.includes(resource.name.toLowerCase()));
    const hiding = new Set(named.flatMap(gapsOf));
    return data.gaps.filter(gap => hiding.has(gap) || passes(filters, {
      kinds: () => [gap.of], paths: () => [gap.path], text: textOf(gap),
    }));
  },
};
