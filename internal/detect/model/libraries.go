package model

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// orms lists the libraries. Where two could claim an expression, the earlier does.
func orms() []*orm {
	return []*orm{
		django(), sqlalchemy(), gorm(), bun(), sqlx(), squirrel(), prisma(), typeorm(), sequelize(), drizzle(),
		objection(), kysely(), knex(), jpa(), exposed(), jooq(), efCore(), activeRecord(), sequel(), eloquent(), dbal(),
		doctrine(), laravelBuilder(), diesel(), seaORM(),
		drivers(python), drivers(javaScript), drivers(ruby), drivers(php),
	}
}

// drivers stands for the libraries that take plain SQL, and give rows whose keys no compiler checks.
func drivers(l *language) *orm {
	return &orm{language: l, find: findStatements, special: statementResult, columns: true}
}

func findStatements(f *finder) {
	for _, match := range f.Matches(f.file) {
		f.isUsed = f.isUsed || match.Row.SQL != nil && !f.file.Test
	}
}

var (
	golang     = &language{family: fact.Go}
	rust       = &language{family: fact.Rust}
	cSharp     = &language{family: fact.CSharp, pages: endingIn(".cshtml", ".razor"), typedPages: true}
	java       = &language{family: fact.Java, pages: marked(" th:")}
	php        = &language{family: fact.PHP, pages: endingIn(".php", ".twig")}
	python     = &language{family: fact.Python, pages: marked("{%")}
	javaScript = &language{family: fact.JavaScript, untypedDialect: fact.JavaScript, structural: true, foldsCase: true}
	ruby       = &language{
		family: fact.Ruby, pages: endingIn(".erb"), receiver: rubySelf, isClassMethod: isRubyClassMethod,
		runsInBody: runsInRubyBody, attribute: rubyAttribute,
	}
)

func endingIn(extensions ...string) func(*fact.File) bool {
	return func(file *fact.File) bool { return slices.Contains(extensions, path.Ext(file.Path)) }
}

// marked tells an engine whose pages have no extension of their own: it skips those that lack the mark of its tags.
func marked(mark string) func(*fact.File) bool {
	isOthers := endingIn(".erb", ".php", ".twig", ".cshtml", ".razor")
	return func(file *fact.File) bool { return !isOthers(file) && strings.Contains(file.Source, mark) }
}
