// The report, indexed for the views. Nothing here touches the page but to read the data.
const data = JSON.parse(document.getElementById('data').textContent);

const RANKS = {high: 3, medium: 2, low: 1};
const FOLDERS_ON_MAP = 22;
// No folder's path is ".", so it can stand for the files at the top.
const TOP = '.';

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
  }
  for (const column of data.resources.filter(resource => resource.kind === 'column')) {
    const table = column.table = byID.get('table:' + column.name.slice(0, column.name.lastIndexOf('.')));
    if (!table) continue;
    table.columns.push(column);
    for (const site of column.live) table.live.push(site);
    if (rank(column.risk) > rank(table.risk)) table.risk = column.risk;
  }
  for (const finding of data.findings) {
    for (const id of finding.resources) byID.get(id)?.findings.push(finding);
    finding.text = [finding.rule, finding.path, finding.message, finding.quote,
      ...finding.resources].join('\n').toLowerCase();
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
  return [...chosen].filter(folder => folder === TOP || weights.has(folder)).sort();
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
  return data.resources.filter(resource => resource.live.length)
    .map(resource => ({resource, place: place(resource)})).sort((a, b) => a.place - b.place)
    .map(entry => entry.resource);
}

const projects = new Set(data.files.map(file => file.project).filter(Boolean));
const resourcesByID = indexResources();
const folders = chooseFolders();
const mapped = mapOrder();

// passes tells whether something meets the filters. It may have several kinds and paths.
function passes(filters, {risk, kinds, paths, text}) {
  return (!filters.risk || filters.risk === risk)
    && (!filters.kind || kinds().includes(filters.kind))
    && (!filters.folder || paths().some(path => within(path, filters.folder)))
    && filters.words.every(word => text.includes(word));
}

const select = {
  map: filters => mapped.filter(resource =>
    (!resource.table || filters.kind || filters.words.length || !resource.table.live.length) && passes(filters, {
      risk: resource.risk, kinds: () => [resource.kind], paths: () => resource.live.map(site => site.path),
      text: resource.id.toLowerCase(),
    })),
  findings: filters => data.findings.filter(finding => passes(filters, {
    risk: finding.risk, kinds: () => finding.resources.map(kindOf), paths: () => [finding.path], text: finding.text,
  })),
  possible: filters => data.possible.filter(line => passes(filters, {
    risk: filters.risk, kinds: () => [kindOf(line.kind)], paths: () => [line.path],
    text: [line.path, line.kind, line.quote].join('\n').toLowerCase(),
  })),
  gaps: filters => data.gaps.filter(gap => passes(filters, {
    risk: filters.risk, kinds: () => [gap.kind], paths: () => [gap.path],
    text: (gap.path + '\n' + gap.quote).toLowerCase(),
  })),
};
