// The views and the controls. Long lists grow on demand, so the page holds few elements however large the report.
const RESOURCES_A_PAGE = 18;
const ENTRIES_A_STEP = 50;

const $ = id => document.getElementById(id);
const filters = {words: [], risk: '', kind: '', folder: ''};
const state = {view: 'map', page: 0, resource: null, opener: null};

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
    el('div', 'row', place(site), badge('soft', site.access), site.ghost && badge('ghost', 'ghost'),
      site.aside && badge('soft', site.aside)),
    quote(site));
}

const gapEntry = gap => el('li', 'entry', el('div', 'row', place(gap), badge('soft', gap.kind)), quote(gap));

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

function mapView(resources) {
  const start = state.page * RESOURCES_A_PAGE, end = Math.min(start + RESOURCES_A_PAGE, resources.length);
  const pager = (label, step, disabled) => Object.assign(button('', () => {
    state.page += step;
    showView();
    ($(label).disabled ? document.querySelector('.node') : $(label)).focus();
  }, label), {id: label, disabled});
  return [
    el('div', 'bar',
      el('span', 'key ghost', 'ghost'), el('span', 'key', 'tracked or declared'),
      el('span', 'sample contract', 'contract'), el('span', 'sample service', 'service'),
      el('span', 'range soft', `${start + 1}–${end} of ${plural(resources.length, 'resource')}`),
      pager('Previous', -1, start === 0), pager('Next', 1, end === resources.length)),
    el('div', 'columns',
      ...['Declare, bind or write', 'Resources', 'Read or call'].map(title => el('span', '', title))),
    drawMap(resources.slice(start, end)),
  ];
}

const views = {
  map: mapView,
  findings: findings => [el('p', 'soft', 'Findings by risk: ' + data.counts), growingList(findings, findingEntry)],
  possible: lines => [el('p', 'soft', 'Other lines that spell the name, likeliest first.'),
    growingList(lines, gapEntry)],
  gaps: gaps => [el('p', 'soft', 'Files that were skipped, and computed names that could not be followed.'),
    growingList(gaps, gapEntry)],
};

function showView() {
  for (const tab of $('views').children) {
    const name = tab.dataset.view, items = select[name](filters);
    tab.setAttribute('aria-pressed', name === state.view);
    if (tab.firstElementChild) tab.firstElementChild.textContent = items.length.toLocaleString('en');
    if (name !== state.view) continue;
    const nothing = select[name]({words: []}).length
      ? 'Nothing matches these filters.' : 'There is nothing to show here.';
    $('view').replaceChildren(...(items.length ? views[name](items) : [el('p', 'soft', nothing)]));
  }
  $('view').scrollTop = 0;
  markChosen();
}

function markChosen() {
  for (const node of document.querySelectorAll('.node.resource')) {
    node.setAttribute('aria-pressed', node.dataset.id === state.resource?.id);
  }
  document.querySelector('.map')?.trace();
}

function resourceDetails(resource) {
  const sites = test => resource.sites.filter(site => !site.aside && test(site));
  const uses = site => consumes(site) || site.access === 'write';
  const columns = resource.columns.toSorted((a, b) => rank(b.risk) - rank(a.risk) || (a.id < b.id ? -1 : 1));
  const findings = [...new Set([resource, ...columns].flatMap(part => part.findings))];
  return [
    el('h2', '', resource.id),
    el('p', 'soft', resource.pattern ? 'Contract: ' + resource.pattern : plural(resource.sites.length, 'site')),
    el('div', 'row', resource.table && resourceLink(resource.table.id),
      ...columns.slice(0, 200).map(column => resourceLink(column.id, column.name.slice(resource.name.length)))),
    ...titledList('Ghosts', sites(site => site.ghost), siteEntry, 10),
    ...titledList('Declared and bound', sites(site => !uses(site)), siteEntry, 5),
    ...titledList('Tracked uses', sites(site => uses(site) && !site.ghost), siteEntry, 5),
    ...titledList('In tests, generated code and past migrations',
      resource.sites.filter(site => site.aside), siteEntry, 3),
    ...titledList('Findings', findings.sort((a, b) => rank(b.risk) - rank(a.risk)), findingEntry, 3),
  ];
}

function summary() {
  return [
    el('h2', '', 'Choose a resource to see its sites'),
    el('p', 'soft', 'Choose a folder to see only what it touches. '
      + 'Arrow keys move across the map, Enter chooses, Esc goes back.'),
    ...titledList('Worst findings', select.findings(filters), findingEntry, 5),
  ];
}

function showDetails() {
  $('details').replaceChildren(...(state.resource ? resourceDetails(state.resource) : summary()));
  $('details').scrollTop = 0;
  // The address names the chosen resource, so that it can be shared or reloaded.
  const hash = state.resource ? '#' + new URLSearchParams({resource: state.resource.id}) : '';
  if (hash !== location.hash) history.replaceState(null, '', hash || '#');
  markChosen();
}

function chooseResource(resource) {
  if (!$('details').contains(document.activeElement)) state.opener = document.activeElement;
  state.resource = resource;
  showDetails();
  $('details').focus();
}

function chooseFolder(folder) {
  $('folder').value = folder === filters.folder ? '' : folder;
  applyFilters();
  (document.querySelector('.folder[aria-pressed="true"]') || document.querySelector('.node'))?.focus();
}

function applyFilters() {
  filters.words = $('search').value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const name of ['risk', 'kind', 'folder']) filters[name] = $(name).value;
  state.page = 0;
  showView();
  if (!state.resource) showDetails();
}

function onKey(event) {
  if (event.key === '/' && event.target !== $('search')) {
    event.preventDefault();
    $('search').focus();
  } else if (event.key === 'Escape' && state.resource) {
    state.resource = null;
    showDetails();
    state.opener?.focus();
  }
}

function switchTheme() {
  const style = document.documentElement.style;
  const dark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = dark ? 'light' : 'dark';
}

function start() {
  const controls = ['search', 'risk', 'kind', 'folder'].map($);
  $('headline').textContent = data.headline;
  if (!data.possible.length) document.querySelector('[data-view="possible"]').remove();
  const kinds = [...new Set(data.resources.map(resource => resource.kind))].sort();
  for (const kind of kinds) $('kind').add(new Option(kind, kind));
  for (const folder of folders) $('folder').add(new Option(folderName(folder), folder));
  for (const control of controls) control.oninput = applyFilters;
  for (const tab of $('views').children) {
    tab.onclick = () => {
      state.view = tab.dataset.view;
      showView();
    };
  }
  $('reset').onclick = () => {
    for (const control of controls) control.value = '';
    state.resource = null;
    applyFilters();
  };
  $('theme').onclick = switchTheme;
  document.onkeydown = onKey;
  state.resource = resourcesByID.get(new URLSearchParams(location.hash.slice(1)).get('resource'));
  applyFilters();
  showDetails();
}

start();
