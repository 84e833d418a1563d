// The lists, and the panel beside the views. Long lists grow on demand, so the page stays small for any report.
const ENTRIES_A_STEP = 50;

const place = item => el('span', 'place', item.line ? `${item.path}:${item.line}` : item.path);
const quote = item => item.quote && el('code', '', item.quote);
const badge = (className, text) => el('span', 'badge ' + className, text);

function resourceLink(id, label) {
  const resource = resourcesByID.get(id);
  return resource && button('link', () => chooseResource(resource), label || id);
}

function findingEntry(finding) {
  return el('li', 'entry',
    el('div', 'row', badge(finding.risk, finding.risk), el('b', '', finding.rule), place(finding)),
    el('p', '', finding.message), quote(finding),
    finding.cause && el('div', 'row', 'Cause:', place(finding.cause)), finding.cause && quote(finding.cause),
    el('p', 'soft', 'Fix: ' + finding.fix),
    el('div', 'row', ...finding.resources.slice(0, 12).map(id => resourceLink(id))));
}

function siteEntry(site) {
  return el('li', 'entry',
    el('div', 'row', place(site), badge('soft', site.access), site.column && resourceLink(site.column.id, site.column.name),
      site.ghost && badge('ghost', 'ghost'), site.aside && badge('soft', site.aside)),
    quote(site));
}

const gapEntry = gap => el('li', 'entry', el('div', 'row', place(gap), gap.kind && badge('soft', gap.kind)),
  quote(gap));

function serviceEntry(service) {
  const [byAddress, byProtocol] = [true, false].map(is => tiesOf(service).filter(tie => (tie.by === 'address') === is));
  const addressed = byAddress.filter(tie => tie.way === 'calls').map(tie => tie.other);
  return el('li', 'entry',
    el('div', 'row', el('b', '', service.name), service.folder && place({path: service.folder}),
      service.file && el('span', 'soft', 'deployed at ', place({path: service.file, line: service.line}))),
    ...byProtocol.map(tie => el('div', 'row', `${tie.way} ${tie.other}`, badge('ghost', tie.by),
      ...tie.via.slice(0, 4).map(id => resourceLink(id)), tie.via.length > 4 && `+${tie.via.length - 4}`)),
    addressed.length > 0 && el('p', 'soft', 'Has the address of ' + addressed.join(', ')));
}

// growingList shows the first entries, and more each time that it is asked.
function growingList(items, entry, first = ENTRIES_A_STEP) {
  const list = el('ul', '');
  const more = button('more', () => {
    const added = grow(ENTRIES_A_STEP);
    added.tabIndex = -1;
    added.focus();
  });
  const grow = step => {
    const start = list.children.length;
    list.append(...items.slice(start, start + step).map(entry));
    more.textContent = `Show more (${(items.length - list.children.length).toLocaleString('en')} left)`;
    more.hidden = list.children.length === items.length;
    return list.children[start];
  };
  grow(first);
  return el('div', '', list, more);
}

function titledList(title, items, entry, first) {
  return items.length ? [el('h3', '', `${title} (${items.length.toLocaleString('en')})`),
    growingList(items, entry, first)] : [];
}

// The text of a scan can say what it found, but only a search of all the files can say what else spells a name.
function leadsNote(resource) {
  const word = /^[\w.:/-]+$/.test(resource.id) ? resource.id : `'${resource.id.replaceAll("'", "'\\''")}'`;
  return el('div', 'note',
    el('p', '', 'These are the uses that could be followed. To see every other line that spells the name, run:'),
    el('code', '', `shadowscan impact ${word}`));
}

function resourceDetails(resource) {
  const columns = resource.columns.toSorted((a, b) => rank(b.risk) - rank(a.risk) || (a.id < b.id ? -1 : 1));
  const all = [...resource.sites, ...columns.flatMap(column => column.sites.map(site => ({...site, column})))];
  const sites = test => all.filter(site => !site.aside && test(site));
  const uses = site => consumes(site) || site.access === 'write';
  const findings = [...new Set([resource, ...columns].flatMap(part => part.findings))];
  const untied = resource.table && resourcesByID.get('column:?.' + resource.name.split('.').pop());
  return [
    el('h2', '', resource.id),
    el('p', 'soft', resource.pattern ? 'Contract: ' + resource.pattern : plural(all.length, 'site')),
    resource.dropped && el('p', 'high', 'Dropped by ' + resource.dropped),
    el('div', 'row', resource.table && resourceLink(resource.table.id),
      ...columns.filter(column => !column.dropped || column.findings.length).slice(0, 200)
        .map(column => resourceLink(column.id, column.name.slice(resource.name.length)))),
    ...titledList('Ghosts', sites(site => site.ghost), siteEntry, 10),
    ...titledList('Declared and bound', sites(site => !uses(site)), siteEntry, 5),
    ...titledList('Tracked uses', sites(site => uses(site) && !site.ghost), siteEntry, 5),
    ...titledList('In tests, generated code and past migrations', all.filter(site => site.aside), siteEntry, 3),
    ...titledList('Findings', findings.sort((a, b) => rank(b.risk) - rank(a.risk)), findingEntry, 3),
    ...titledList('A column of this name, whose table is not known', untied?.sites || [], siteEntry, 3),
    ...titledList('Not followed, and might be it', gapsOf(resource), gapEntry, 3),
    leadsNote(resource),
  ];
}

function answerDetails({title, resource, groups}) {
  return [
    el('h2', '', resource || title),
    ...titledList('Broken', data.findings.filter(finding => finding.cause), findingEntry, 3),
    ...groups.flatMap(group => titledList(group.title, group.lines, gapEntry, 5)),
  ];
}

function summary() {
  const term = (word, meaning) => el('p', '', el('b', '', word), meaning);
  return [
    el('h2', '', 'Choose a resource to see its sites'),
    term('A ghost', ' is a use that spells a name where "find references" and "rename" do not look.'),
    term('A contract', ' is a resource that several files share, through at least one ghost.'),
    el('p', 'soft', 'Choose a folder to see only what it touches. '
      + 'Arrow keys move across the map, Enter chooses, Esc goes back.'),
    ...titledList('Findings, likeliest bug first', select.findings(filters), findingEntry, 5),
  ];
}

function detailsOf(resource) {
  if (!resource) return data.answer ? answerDetails(data.answer) : summary();
  const parts = resource.id === data.answer?.resource ? answerDetails(data.answer) : resourceDetails(resource);
  return [button('back', closeResource, '← Back'), ...parts.filter(Boolean)];
}
