// Package orm describes each ORM and query builder to package model: how it names tables and columns, where its
// queries start, and what else the rows of the catalogue cannot say. A library is one file here and one line in All.
package orm

import (
	"path"
	"slices"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// All lists the libraries. Where two could claim an expression, the earlier does.
func All() []*model.Library {
	return []*model.Library{
		django(), sqlalchemy(), gorm(), bun(), sqlx(), squirrel(), prisma(), typeorm(), sequelize(), drizzle(),
		objection(), kysely(), knex(), jpa(), exposed(), jooq(), efCore(), activeRecord(), sequel(), eloquent(), dbal(),
		doctrine(), laravelBuilder(), diesel(), seaORM(), gormGenerics(), xorm(), ent(), sqlc(), scanned(), peewee(),
		tortoise(), codeIgniter(), codeIgniter3(), supabase(javaScript), supabase(python), mongoose(),
		mongoDriver(javaScript), mongoDriver(python), mongoDriver(golang), mongoDriver(java), mongoDriver(php),
		frames(), drivers(python), drivers(javaScript), drivers(ruby), drivers(php),
	}
}

// drivers stands for the libraries that take plain SQL, and give rows whose keys no compiler checks.
func drivers(l *model.Language) *model.Library {
	return &model.Library{Language: l, Find: findStatements, Special: model.StatementResult, Columns: true}
}

func findStatements(f *model.Finder) {
	for _, match := range f.Matches(f.File) {
		f.IsUsed = f.IsUsed || match.Row.SQL != nil && !f.File.Test
	}
}

var (
	golang = &model.Language{Family: fact.Go, Pages: marked("{{ .", "{{.", "{{ if ", "{{if ", "{{ range ")}
	rust   = &model.Language{Family: fact.Rust}
	cSharp = &model.Language{Family: fact.CSharp, Pages: endingIn(".cshtml", ".razor"), TypedPages: true}
	java   = &model.Language{Family: fact.Java, Pages: marked(" th:")}
	php    = &model.Language{Family: fact.PHP, Pages: endingIn(".php", ".twig")}
	python = &model.Language{
		Family: fact.Python, Pages: marked("{%"), Attribute: djangoAttribute, Extra: pythonNames,
	}
	javaScript = &model.Language{
		Family: fact.JavaScript, UntypedDialect: fact.JavaScript, Structural: true, FoldsCase: true,
	}
	ruby = &model.Language{
		Family: fact.Ruby, Pages: endingIn(".erb", ".haml", ".slim"), Receiver: rubySelf,
		IsClassMethod: isRubyClassMethod, RunsInBody: runsInRubyBody, Attribute: rubyAttribute,
	}
)

func endingIn(extensions ...string) func(*fact.File) bool {
	return func(file *fact.File) bool { return slices.Contains(extensions, path.Ext(file.Path)) }
}

// marked tells an engine whose pages have no extension of their own: it skips those that lack the mark of its tags.
func marked(marks ...string) func(*fact.File) bool {
	isOthers := endingIn(".erb", ".haml", ".slim", ".php", ".twig", ".cshtml", ".razor")
	return func(file *fact.File) bool { return !isOthers(file) && lex.ContainsAny(file.Source, marks...) }
}
