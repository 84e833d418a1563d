package migration

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
)

func readEFSnapshot(w *walker) *migration {
	if !w.mayHold(": ModelSnapshot") {
		return nil
	}
	build := w.method(w.classOf("ModelSnapshot"), "BuildModel")
	if build == none {
		return nil
	}
	s := &efSnapshot{walker: w, byName: map[string]*entity{}, defaultSchema: none}
	w.use(s.call)
	w.enter(build)
	for _, e := range s.entities {
		s.declare(e)
	}
	return w.snapshot()
}

type efSnapshot struct {
	*walker
	entities      []*entity
	byName        map[string]*entity
	current       *entity
	defaultSchema *value
}

// entity is an entity type, or a type that one owns.
type entity struct {
	// mapping is its call of ToTable or ToView, and json that of ToJson.
	mapping, json *value
	base          string
	owner         *entity
	// navigation is the owner's property that holds it.
	navigation *value
	properties []*property
	key        []*value
}

type property struct{ name, column *value }

func (s *efSnapshot) call(c *value) *value {
	switch e, first := s.current, c.item(0); {
	case c.text == "HasDefaultSchema":
		s.defaultSchema = first
	case c.text == "Entity":
		if s.byName[first.text] == nil {
			s.byName[first.text] = s.newEntity(nil, none)
		}
		s.configure(s.byName[first.text], c)
	case e == nil:
	case c.text == "OwnsOne" || c.text == "OwnsMany":
		s.configure(s.newEntity(e, c.item(1)), c)
	case c.text == "ComplexProperty" || c.text == "ComplexCollection":
		s.configure(s.newEntity(e, c.item(max(len(c.items)-3, 0))), c)
	case c.text == "Property" || c.text == "PrimitiveCollection":
		e.properties = append(e.properties, &property{first, none})
	case c.text == "HasColumnName" && len(e.properties) > 0:
		e.properties[len(e.properties)-1].column = first
	case c.text == "HasKey":
		e.key = c.items
	case c.text == "HasBaseType":
		e.base = first.text
	case (c.text == "ToTable" || c.text == "ToView") && first.kind == text:
		e.mapping = c
	case c.text == "ToJson":
		e.json = c
	}
	return c
}

func (s *efSnapshot) newEntity(owner *entity, navigation *value) *entity {
	e := &entity{mapping: none, json: none, owner: owner, navigation: navigation}
	s.entities = append(s.entities, e)
	return e
}

func (s *efSnapshot) configure(e *entity, c *value) {
	outer := s.current
	s.current = e
	s.enter(c.block())
	s.current = outer
}

// lineage returns an entity and its base types.
func (s *efSnapshot) lineage(e *entity) []*entity {
	var line []*entity
	for ; e != nil && len(line) <= len(s.entities); e = s.byName[e.base] {
		line = append(line, e)
	}
	return line
}

// tableOf returns the table of an entity: its own, or else that of its base type or owner.
func (s *efSnapshot) tableOf(e *entity) (schema.Name, bool) {
	for _, ancestor := range s.lineage(e) {
		if m := ancestor.mapping; m != none {
			within := m.item(1)
			if within.kind != text {
				within = s.defaultSchema
			}
			return qualified(m.item(0), within), true
		}
	}
	if e.owner != nil {
		return s.tableOf(e.owner)
	}
	return schema.Name{}, false
}

// prefix returns what starts the columns of an owned type that shares its owner's table: Address_.
func (s *efSnapshot) prefix(e *entity) string {
	if e.owner == nil {
		return ""
	}
	own, _ := s.tableOf(e)
	if owners, _ := s.tableOf(e.owner); own.Text != owners.Text {
		return ""
	}
	return s.prefix(e.owner) + e.navigation.text + "_"
}

func (s *efSnapshot) declare(e *entity) {
	t, ok := s.tableOf(e)
	for holder := e.owner; holder != nil; holder = holder.owner {
		ok = ok && holder.json == none
	}
	if !ok {
		return
	}
	if e.json != none {
		s.add(t, e.json.item(0).or(e.navigation).name())
		return
	}
	prefix := s.prefix(e)
	if e.mapping != none && prefix == "" {
		s.record(schema.EnsureTable(t), schema.DropTable(t))
	}
	for _, ancestor := range s.lineage(e) {
		// A base type with a table of its own keeps its columns there, and shares only its key.
		_, apart := s.tableOf(ancestor)
		for _, p := range ancestor.properties {
			isKey := slices.ContainsFunc(ancestor.key, func(part *value) bool { return part.text == p.name.text })
			if ancestor != e && apart && (!isKey || e.mapping == none) || isKey && prefix != "" {
				continue
			}
			s.add(t, p.column.or(textAt(prefix+p.name.text, p.name.at)).name())
		}
	}
}
