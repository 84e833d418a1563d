package migration

func readPhinx(w *walker) *migration {
	if !w.mayHold("$this->table(") || !isPhinx(w) {
		return nil
	}
	class := w.classOf("Migration")
	if !class.OK() {
		return nil
	}
	w.use((&phinx{walker: w, pending: map[*table]*plan{}}).call)
	w.enter(w.method(class, "change", "up"))
	return w.migration()
}

// phinx reads Phinx, and CakePHP's migrations, which grew from it.
type phinx struct {
	*walker
	pending map[*table]*plan
}

// plan holds the changes to a table, which wait for the call that says whether the table is new.
type plan struct {
	recorder
	options *value
}

func (p *phinx) call(c *value) *value {
	switch builder := c.receiver(); {
	case builder.kind == handle:
		p.build(builder.table, c)
		return builder
	case c.text == "table":
		builder = handleOf(qualified(c.item(0), c.item(1).get("schema")), "")
		p.pending[builder.table] = &plan{options: c.item(1)}
		return builder
	case c.text == "execute" && len(c.items) > 0:
		return p.execute(c.item(0), c)
	case c.text == "dropTable":
		p.drop(c.item(0).name())
		return c
	}
	return nil
}

func (p *phinx) build(table *table, c *value) {
	t, changes := table.name, p.pending[table]
	switch c.text {
	case "addColumn":
		changes.add(t, c.item(0).name())
	case "addTimestamps", "addTimestampsWithTimezone":
		for i, usual := range []string{"created_at", "updated_at"} {
			if !c.item(i).isFalse() {
				changes.add(t, c.item(i).or(textAt(usual, c.at)).name())
			}
		}
	case "removeColumn":
		changes.remove(t, c.item(0).name())
	case "renameColumn":
		changes.renameColumn(t, c.item(0).name(), c.item(1).name())
	case "rename":
		changes.rename(t, sibling(t, c.item(0)))
	case "drop":
		changes.drop(t)
	case "create", "update", "save":
		if c.text == "create" {
			p.create(t)
			if id := changes.options.get("id"); id.kind == text {
				p.add(t, id.name())
			} else if !id.isFalse() {
				change(p.add).implied(t, c, "id")
			}
		}
		p.steps, p.undo = append(p.steps, changes.steps...), append(p.undo, changes.undo...)
		changes.recorder = recorder{}
	}
}

func isPhinx(w *walker) bool {
	return w.mayHold(`Phinx\`, `Migrations\AbstractMigration`, `Migrations\BaseMigration`) &&
		mentions(w.file, "Phinx", "AbstractMigration", "BaseMigration")
}
