package message

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/lookup"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// family is the catalogues of one folder.
type family struct {
	// joints counts the uses by what they put between a file's namespace and a key; "" for those with no namespace.
	joints map[string]int
}

// message is a declared key.
type message struct {
	entry
	in     *catalogue
	family *family
	// below holds the messages of a branch.
	below              []*message
	isNamed, mayBeUsed bool
}

// name returns the message's name as the code around it would write it.
func (m *message) name() string {
	joints := m.family.joints
	switch {
	case m.in.Namespace == "":
		return m.key
	case strings.HasSuffix(m.in.file.Path, ".php"), joints["."] > joints[":"]+joints[""]:
		return m.in.Namespace + "." + m.key
	case joints[":"] > 0:
		return m.in.Namespace + ":" + m.key
	}
	return m.key
}

// index finds the message that a key means.
type index struct {
	scan       *detect.Scan
	catalogues []catalogue
	messages   []*message
	// byKey holds each message under its key, with and without its namespace.
	byKey      map[string][]*message
	keys       lookup.Names
	namespaces map[string]bool
	// hasWords is set if some keys have one part, and hasCapitals if some of those start with a capital.
	hasWords, hasCapitals bool
	// marked holds the patterns whose messages are already marked, with whether there were any.
	marked map[string]bool
}

func newIndex(scan *detect.Scan, catalogues []catalogue) *index {
	x := &index{
		scan: scan, catalogues: catalogues,
		byKey: map[string][]*message{}, namespaces: map[string]bool{}, marked: map[string]bool{},
	}
	families := map[string]*family{}
	for i := range catalogues {
		c := &catalogues[i]
		if families[c.Family] == nil {
			families[c.Family] = &family{joints: map[string]int{}}
		}
		x.namespaces[c.Namespace] = true
		x.add(c, families[c.Family])
	}
	x.keys = lookup.NamesOf(x.byKey)
	return x
}

func (x *index) add(c *catalogue, f *family) {
	keys, plurals := map[string]bool{}, map[string]*message{}
	for _, e := range c.entries {
		keys[e.key] = true
	}
	var branches []*message
	for _, e := range c.entries {
		// i18next's item_one and item_other are one message.
		stem := withoutPlural(e.key, keys)
		if m := plurals[stem]; m != nil {
			x.enter(m, e.key)
			continue
		}
		m := &message{entry: e, in: c, family: f}
		if x.enter(m, e.key); stem != e.key {
			x.enter(m, stem)
		}
		m.key, plurals[stem], x.messages = stem, m, append(x.messages, m)
		branches = slices.DeleteFunc(branches, func(b *message) bool { return !strings.HasPrefix(e.key, b.key+".") })
		for _, branch := range branches {
			branch.below = append(branch.below, m)
		}
		if e.isBranch {
			branches = append(branches, m)
		} else if !hasParts(e.key) && e.key != "" && !strings.HasSuffix(c.file.Path, ".php") {
			x.hasWords, x.hasCapitals = true, x.hasCapitals || e.key[0] >= 'A' && e.key[0] <= 'Z'
		}
	}
}

func withoutPlural(key string, keys map[string]bool) string {
	cut := strings.LastIndexByte(key, '_')
	if cut < 0 {
		return key
	}
	stem, form := key[:cut], key[cut+1:]
	isPlural := lex.Among(form, pluralForms) && keys[stem+"_other"] && (keys[stem+"_one"] || keys[stem])
	if isPlural || form == "plural" && keys[stem] {
		return strings.TrimSuffix(stem, "_ordinal")
	}
	return key
}

func (x *index) enter(m *message, key string) {
	spellings := []string{key}
	switch namespace := m.in.Namespace; {
	case namespace == "":
	case strings.HasSuffix(m.in.file.Path, ".php"):
		spellings = []string{namespace + "." + key}
	default:
		spellings = append(spellings, namespace+"."+key, namespace+":"+key)
	}
	for _, spelling := range spellings {
		if !slices.Contains(x.byKey[spelling], m) {
			x.byKey[spelling] = append(x.byKey[spelling], m)
		}
	}
}

// find returns the messages that the first of a use's names to mean any means, and notes that they are used.
func (x *index) find(u lookup.Use) []*message {
	if u.IsComputed() {
		return nil
	}
	for _, name := range u.Names {
		for _, key := range x.variants(name) {
			found := x.nearest(u.Place().File, x.byKey[key])
			for _, m := range found {
				m.isNamed = true
				for _, inner := range m.below {
					inner.mayBeUsed = true
				}
				if rest, ok := strings.CutPrefix(key, m.in.Namespace); ok && len(rest) > len(m.key) {
					m.family.joints[rest[:1]]++
				} else {
					m.family.joints[""]++
				}
			}
			if len(found) > 0 {
				return found
			}
		}
	}
	return nil
}

// variants returns a name, and the others under which it may be declared.
func (x *index) variants(name string) []string {
	all := []string{name, name + "_other", name + "_one", strings.TrimPrefix(name, "/")}
	if cut := strings.LastIndexByte(name, '.'); cut > 0 {
		// A use may pick an item of a list, or one plural form.
		if last := name[cut+1:]; lex.Among(last, pluralForms) || strings.Trim(last, "0123456789") == "" {
			all = append(all, name[:cut])
		}
	}
	if _, rest, ok := strings.Cut(name, "::"); ok {
		return append(all, rest)
	}
	if namespace, rest, ok := strings.Cut(name, ":"); ok && !x.namespaces[namespace] {
		// One file may hold all namespaces.
		all = append(all, namespace+"."+rest, rest)
	}
	return all
}

// nearest keeps the messages of a file's own project, if it has any.
func (x *index) nearest(from *fact.File, messages []*message) []*message {
	if len(messages) < 2 {
		return messages
	}
	project := x.scan.Projects.Of(from.Path)
	own := slices.DeleteFunc(slices.Clone(messages), func(m *message) bool {
		return x.scan.Projects.Of(m.in.file.Path) != project
	})
	if len(own) == 0 {
		return messages
	}
	return own
}

// markPossible marks the messages that a use may mean besides, and tells whether there are any.
func (x *index) markPossible(u lookup.Use) (found bool) {
	patterns := []string{u.Elsewhere}
	if u.IsComputed() && u.Names[0] != resource.Hole && !u.Place().File.Test {
		for _, name := range u.Names {
			patterns = append(patterns, x.variants(name)...)
		}
	}
	for _, pattern := range patterns {
		if _, done := x.marked[pattern]; !done && pattern != "" {
			x.marked[pattern] = x.mark(pattern)
		}
		found = found || x.marked[pattern]
	}
	return found
}

func (x *index) mark(pattern string) (found bool) {
	for key := range x.keys.Fitting(pattern) {
		for _, m := range x.byKey[key] {
			m.mayBeUsed, found = true, true
		}
	}
	return found
}

// hasOtherDefault tells whether the application falls back to a language whose catalogues were not read.
func (x *index) hasOtherDefault(defaults []string) bool {
	return len(defaults) > 0 && !slices.ContainsFunc(x.catalogues, func(c catalogue) bool {
		isSameLanguage := func(locale string) bool { return locale[:2] == c.Locale[:2] }
		return c.Locale == "" || slices.ContainsFunc(defaults, isSameLanguage)
	})
}

// declare adds the declarations. Code that merely lies among translations counts only if its keys are used.
func (x *index) declare(found *resource.Found) {
	isInUse, namedParts := map[*catalogue]bool{}, map[string]bool{}
	for _, m := range x.messages {
		if m.isNamed {
			isInUse[m.in], namedParts[firstPart(m.name())] = true, true
		}
	}
	for _, m := range x.messages {
		if m.isBranch && !m.isNamed || !isInUse[m.in] && m.in.file.Language.IsCode() {
			continue
		}
		// A library may be reading the catalogues, or the branches, of which the code names no key at all.
		first := firstPart(m.name())
		isOwn := len(m.family.joints) > 0 && namedParts[first] && !x.scan.Projects.Of(m.in.file.Path).Uses(first)
		needsUse := m.isNamed || !m.mayBeUsed && isOwn
		found.Add(resource.Site{
			Kind: Kind, Name: m.name(), Access: report.Declare, At: m.at, Evidence: resource.ConventionIf(!needsUse),
		})
	}
	for i := range x.catalogues {
		c := &x.catalogues[i]
		for _, pattern := range c.unread {
			if isInUse[c] || !c.file.Language.IsCode() {
				found.Unread(Kind, fact.Place{File: c.file}, x.patternIn(c, pattern))
			}
		}
	}
}

// patternIn gives the pattern of some keys the namespace that the uses of their catalogue spell.
func (x *index) patternIn(c *catalogue, pattern string) string {
	known := x.messages[slices.IndexFunc(x.messages, func(m *message) bool { return m.in == c })]
	return strings.TrimSuffix(known.name(), known.key) + pattern
}
