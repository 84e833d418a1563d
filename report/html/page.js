// The views and the controls. The address holds the whole state, so that it can be shared, reloaded and gone back to.
const RESOURCES_A_PAGE = 18;
const CONTROLS = ['search', 'risk', 'kind', 'folder'];

const $ = id => document.getElementById(id);
const filters = {words: [], risk: '', kind: '', folder: ''};
// typingIn is the control whose changes make one step of the history together.
const state = {view: 'map', page: 0, resource: null, opener: null, typingIn: null};

function mapView(resources) {
  state.page = Math.min(state.page, Math.ceil(resources.length / RESOURCES_A_PAGE) - 1);
  const start = state.page * RESOURCES_A_PAGE, end = Math.min(start + RESOURCES_A_PAGE, resources.length);
  const pager = (label, step, disabled) => Object.assign(button('', () => {
    go({page: state.page + step});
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

// mapNotes says what the map does not show.
function mapNotes(shown) {
  const folded = matching(filters).length - shown.length, gaps = select.gaps(filters).length;
  const foldedAre = filters.kind ? 'dropped, and nothing uses them; a search finds them'
    : 'columns, dropped names or minor keys; a search or a type shows them';
  const toGaps = button('link', () => go({view: 'gaps'}), plural(gaps, 'place') + ' could not be followed');
  return [
    folded > 0 && el('p', 'note', `${folded.toLocaleString('en')} more are ${foldedAre}.`),
    filters.words.length > 0 && !data.answer && el('p', 'note', 'The map has only the uses that could be followed. ',
      gaps > 0 && toGaps, gaps > 0 && '. ', '"shadowscan impact NAME" also lists every other line that spells a name.'),
  ].filter(Boolean);
}

function riskCounts(findings) {
  const counts = Object.keys(RANKS).map(risk => `${findings.filter(one => one.risk === risk).length} ${risk}`);
  const rest = data.leftOut ? ` The report leaves out ${data.leftOut} more; --min-risk low lists every risk.` : '';
  return `Findings by risk: ${counts.join(', ')}.${rest}`;
}

const views = {
  map: mapView,
  findings: findings => [el('p', 'soft', riskCounts(findings)), growingList(findings, findingEntry)],
  services: services => [el('p', 'soft', 'Who calls whom, by HTTP, gRPC, GraphQL or a queue.'),
    growingList(services, serviceEntry)],
  possible: lines => [el('p', 'soft', 'Other lines that spell the name, likeliest first.'),
    growingList(lines, gapEntry)],
  gaps: gaps => [el('p', 'soft', 'Blind spots, files that were skipped, and names that could not be followed.'),
    growingList(gaps, gapEntry)],
};

function showView() {
  for (const tab of $('views').children) {
    const name = tab.dataset.view, items = select[name](filters);
    tab.setAttribute('aria-pressed', name === state.view);
    tab.firstElementChild.textContent = items.length.toLocaleString('en');
    if (name !== state.view) continue;
    const isFiltered = CONTROLS.some(control => $(control).value);
    const nothing = el('p', 'soft', isFiltered ? 'Nothing matches these filters.' : 'There is nothing to show here.');
    $('view').replaceChildren(...(items.length ? views[name](items) : [nothing]));
    if (name === 'map') $('view')[filters.words.length ? 'prepend' : 'append'](...mapNotes(items));
  }
  $('view').scrollTop = 0;
}

function showDetails() {
  $('details').replaceChildren(...detailsOf(state.resource));
  $('details').scrollTop = 0;
  document.body.classList.toggle('chosen', Boolean(state.resource));
  for (const node of document.querySelectorAll('.node.resource')) {
    node.setAttribute('aria-pressed', node.dataset.id === (state.resource?.id || data.answer?.resource));
  }
  document.querySelector('.map')?.trace();
}

// show draws the state. The view stays as it is if only the chosen resource has changed, and keeps its focus.
function show() {
  filters.words = wordsOf($('search').value);
  for (const name of ['risk', 'kind', 'folder']) filters[name] = $(name).value;
  const drawn = JSON.stringify([filters, state.view, state.page]);
  if (drawn !== show.drawn) showView();
  show.drawn = drawn;
  showDetails();
}

// go changes the state, and makes that a step of the history.
function go(changes, typingIn = null) {
  const continues = typingIn && typingIn === state.typingIn;
  Object.assign(state, changes, {typingIn});
  const address = Object.entries({
    view: state.view !== 'map' && state.view, ...Object.fromEntries(CONTROLS.map(name => [name, $(name).value])),
    page: state.page && state.page + 1, resource: state.resource?.id,
  }).filter(([, value]) => value);
  const hash = '#' + new URLSearchParams(address);
  if (hash !== (location.hash || '#')) history[continues ? 'replaceState' : 'pushState'](null, '', hash);
  show();
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  for (const name of CONTROLS) {
    $(name).value = address.get(name) || '';
    // A list takes no value that it lacks, as in an address from another report.
    $(name).value ||= '';
  }
  const isView = [...$('views').children].some(tab => tab.dataset.view === address.get('view'));
  Object.assign(state, {
    view: isView ? address.get('view') : 'map', page: Math.max(parseInt(address.get('page'), 10) - 1 || 0, 0),
    resource: resourcesByID.get(address.get('resource')), typingIn: null,
  });
  show();
}

function chooseResource(resource) {
  if (!$('details').contains(document.activeElement)) state.opener = document.activeElement;
  go({resource});
  $('details').focus({preventScroll: true});
  scrollTo(0, 0);
}

function closeResource() {
  go({resource: null});
  state.opener?.focus();
}

function chooseFolder(folder) {
  $('folder').value = folder === filters.folder ? '' : folder;
  go({page: 0});
  (document.querySelector('.folder[aria-pressed="true"]') || document.querySelector('.node'))?.focus();
}

function onKey(event) {
  if (event.key === '/' && !event.target.matches('input, select')) {
    event.preventDefault();
    $('search').focus();
  } else if (event.key === 'Escape' && state.resource) {
    closeResource();
  }
}

function switchTheme() {
  const style = document.documentElement.style;
  const dark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = dark ? 'light' : 'dark';
}

function start() {
  $('name').textContent = data.name;
  if (data.name) document.title = `${data.name} · shadowscan`;
  $('headline').textContent = data.headline;
  document.body.classList.toggle('answer', Boolean(data.answer));
  if (!data.possible.length) document.querySelector('[data-view="possible"]').remove();
  if (data.services.length < 2) document.querySelector('[data-view="services"]').remove();
  const kinds = [...new Set(data.resources.map(resource => resource.kind))].sort();
  for (const kind of kinds) $('kind').add(new Option(kind, kind));
  for (const folder of allFolders()) $('folder').add(new Option(folderName(folder), folder));
  for (const name of CONTROLS) $(name).oninput = () => go({page: 0}, name);
  for (const tab of $('views').children) tab.onclick = () => go({view: tab.dataset.view});
  $('reset').onclick = () => {
    for (const name of CONTROLS) $(name).value = '';
    go({page: 0, resource: null});
  };
  $('theme').onclick = switchTheme;
  document.onkeydown = onKey;
  onpopstate = followAddress;
  followAddress();
}

start();
