package layout

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/internal/text/casing"
)

// These counts may fall, and never rise. Lower them when a change removes a mention.
const (
	mostMentions    = 28
	mostSourceReads = 42
)

var (
	languageConstants = strings.Fields("Go Python JavaScript TypeScript Java Kotlin CSharp Ruby PHP Rust Shell")
	// libraries holds the names that can only mean a library.
	libraries = strings.Fields(`activerecord actix alembic angular aspnet axios axum diesel django doctrine drizzle
		efcore eloquent fastapi fastify flask fluentmigrator flyway gorm gormigrate goose httparty jooq jpa jpql knex
		ktor kysely laravel liquibase mybatis nestjs nuxt phinx prisma pydantic rails remix seaorm sequelize serde
		sinatra spring sqlalchemy sqlx squirrel sveltekit symfony thymeleaf tornado typeorm viper`)
	// otherOwners holds the languages, and the libraries whose names are also common words.
	otherOwners = strings.Fields(`golang python javascript typescript java kotlin csharp ruby php rust shell
		astro bun dbal exposed express grape jaxrs mongodb mongoose nest next objection peewee restframework sequel`)
)

// isShared tells a file that serves many languages and libraries: neither its name nor a folder's names one.
func isShared(file string) bool {
	return !slices.ContainsFunc(casing.Words(strings.TrimSuffix(file, ".go")), func(word string) bool {
		return slices.Contains(libraries, word) || slices.Contains(otherOwners, word)
	})
}

// Shared code asks for a trait or a row. A mention is the constant of a programming language, or a string that has a
// library's name as a word. Comments and imports are no mentions, nor is the use of what a library's own file defines.
func TestSharedCodeNamesFewLanguagesAndLibraries(t *testing.T) {
	isLibrary := func(word string) bool { return slices.Contains(libraries, strings.ToLower(word)) }
	found := find(t, []string{"resolve", "detect"}, func(file string, n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			return isShared(file) && nameOf(n.X) == "fact" && slices.Contains(languageConstants, n.Sel.Name)
		case *ast.BasicLit:
			text, _ := strconv.Unquote(n.Value)
			return isShared(file) && slices.ContainsFunc(casing.Words(text), isLibrary)
		}
		return false
	})
	if len(found) > mostMentions {
		t.Errorf("shared code names a language or library %d times, and may %d times. Ask for a trait of fact.Traits, "+
			"add a row to the catalogue, or move the code to that library's file:\n%s",
			len(found), mostMentions, strings.Join(found, "\n"))
	}
}

// Analysis reads facts. What is left of Node.Code and File.Source are quotes, filters that can only skip a file, and
// the readers of text that has no facts: SQL, XML mappers and the annotations in doc comments.
func TestAnalysisSeldomReadsSourceText(t *testing.T) {
	found := find(t, []string{"resolve", "detect", "rule"}, func(_ string, n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			method, ok := n.Fun.(*ast.SelectorExpr)
			return ok && method.Sel.Name == "Code"
		case *ast.SelectorExpr:
			// These packages have a constant or type of the same name.
			return n.Sel.Name == "Source" && !slices.Contains([]string{"fact", "sql", "model"}, nameOf(n.X))
		}
		return false
	})
	if len(found) > mostSourceReads {
		t.Errorf("analysis reads source text in %d places, and may in %d. Use Node.Mentions, Dotted or SameAs, "+
			"or have the reader record a fact:\n%s", len(found), mostSourceReads, strings.Join(found, "\n"))
	}
}

func nameOf(n ast.Expr) string {
	if name, ok := n.(*ast.Ident); ok {
		return name.Name
	}
	return ""
}

// find returns the places, in some folders of internal/, of the nodes that counts accepts. Tests are left out.
func find(t *testing.T, folders []string, counts func(file string, n ast.Node) bool) (places []string) {
	internal, positions := os.DirFS(path.Join(checkout, "internal")), token.NewFileSet()
	visit := func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(positions, path.Join(checkout, "internal", name), nil, 0)
		if err != nil {
			return err
		}
		ast.Inspect(file, func(n ast.Node) bool {
			_, isImport := n.(*ast.ImportSpec)
			if counts(name, n) {
				places = append(places, name+":"+strconv.Itoa(positions.Position(n.Pos()).Line))
			}
			return !isImport
		})
		return nil
	}
	for _, folder := range folders {
		if err := fs.WalkDir(internal, folder, visit); err != nil {
			t.Fatal(err)
		}
	}
	return places
}
