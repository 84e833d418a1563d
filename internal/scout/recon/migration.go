package recon

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/stack"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func (v surveyor) onMigrations() Advice {
	homes := v.migrationHomes()
	if len(homes) == 0 {
		return Advice{}
	}
	text := "The schema changes by the migrations in " + page.List(page.Codes(homes), 4)
	if tools := v.Stack.Of(stack.Migrations); len(tools) == 1 && len(homes) == 1 {
		text += ", which " + tools[0].Name + " runs"
	}
	return Advice{Text: text + ". Add a new one there, and leave the old ones as they are."}
}

// migrationHomes returns the folders, with a final "/", and the single files that new migrations are added to.
func (v surveyor) migrationHomes() []string {
	files := survey.Keys(survey.GroupBy(survey.Where(v.Sites, func(site resource.Site) bool {
		isData := site.Kind == resource.Table || site.Kind == resource.Column
		changesSchema := isData && site.Migration && !site.Refers()
		return changesSchema && !site.At.File.Test && !v.Stack.IsAside(survey.FileOf(site))
	}), survey.FileOf))
	folderOf := func(file string) string {
		folder, _ := schema.Folder(file)
		return folder + "/"
	}
	var homes, whole []string
	for _, folder := range survey.GroupBy(files, folderOf) {
		steps := survey.Where(folder.Items, isStep)
		switch {
		case isPutAway(folder.Key):
		case len(steps) > 0:
			homes = append(homes, folder.Key)
		case len(folder.Items) == 1 && path.Ext(folder.Items[0]) != ".sql" &&
			lex.IsMigrationPath(stem(folder.Items[0])):
			whole = append(whole, folder.Items[0])
		}
	}
	if homes == nil {
		return whole
	}
	// A folder within another holds what the migrations there load.
	return survey.Where(homes, func(home string) bool {
		return !slices.ContainsFunc(homes, func(outer string) bool {
			return outer != home && strings.HasPrefix(home, outer)
		})
	})
}

// isStep tells one step of a history from a dump, a script that is run once, and a file that holds all the steps.
func isStep(file string) bool {
	folder, versioned := schema.Folder(file)
	name := strings.ToLower(path.Base(folder))
	if path.Ext(file) == ".sql" {
		// A database's image runs the numbered files of its "initdb" folder once, when it is empty.
		return versioned && !lex.ContainsAny(strings.ToLower(folder), "init", "seed", "dump", "backup")
	}
	isWhole := lex.Among(strings.ToLower(stem(file)), "migrations migration migrate schema") && folder == path.Dir(file)
	return versioned || !isWhole && (lex.IsMigrationPath(name) || name == "versions")
}

func isPutAway(folder string) bool {
	return slices.ContainsFunc(casing.Words(strings.ToLower(folder)), func(word string) bool {
		return lex.Among(word, "old legacy archive archived deprecated")
	})
}
