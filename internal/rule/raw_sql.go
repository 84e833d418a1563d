package rule

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/query"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

var rawSQL = rule{
	Rule: report.Rule{
		ID:      "raw-sql",
		Risk:    report.Medium,
		Summary: "A statement names tables and columns in a string.",
		Explanation: "\"Find references\" and \"rename\" do not look inside strings, so a change to the schema or " +
			"to a model passes the statement by. The risk is low inside the repository's own SQL layer, a " +
			"folder with 20 statements or more and most of its project's, unless the statement bypasses a " +
			"model or another language uses the table.",
		Example: "cursor.execute(\"SELECT email FROM users\")",
		Fix: "Go through the model, or keep the statement with the others; run `shadowscan impact` before " +
			"changing these tables.",
		Descriptive: true,
	},
	check: checkRawSQL,
}

// layerSize is the least number of statements in a SQL layer.
const layerSize = 20

func checkRawSQL(in *Input) (findings []Finding) {
	statements := rawStatements(in)
	inLayer, users := layers(in, statements), tableUsers(in)
	for _, s := range statements {
		if len(s.Splices) > 0 {
			continue
		}
		f := Finding{At: s.At, End: s.End, Resources: tableIDs(s.Tables), Message: "raw SQL"}
		if len(s.Tables) > 0 {
			f.Message += " names " + strings.Join(s.Tables, ", ")
		}
		if !exposed(&f, s, users) && inLayer(s.At.File) {
			f.Risk, f.Fix = report.Low, "Run `shadowscan impact` before changing these tables."
		}
		findings = append(findings, f)
	}
	return findings
}

// rawStatements returns one statement for each text of the application, with all that its callers put in it.
func rawStatements(in *Input) (statements []query.Statement) {
	for _, s := range in.Data.Statements {
		switch n := len(statements); {
		case s.Fragment || !resource.IsLive(s.At):
		case n > 0 && statements[n-1].At == s.At:
			last := &statements[n-1]
			if len(last.Splices) == 0 {
				last.Splices = s.Splices
			}
			for _, table := range s.Tables {
				if !slices.Contains(last.Tables, table) {
					last.Tables = append(slices.Clip(last.Tables), table)
				}
			}
		default:
			statements = append(statements, s)
		}
	}
	return statements
}

// layers returns a function that tells whether a file lies in its project's SQL layer: a folder, with those below it.
// A folder that has little else than the project's code, such as src, is no layer.
func layers(in *Input, statements []query.Statement) func(*fact.File) bool {
	type folder struct{ project, path string }
	above := func(file *fact.File) (folders []folder) {
		project := in.Scan.Projects.Of(file.Path).Dir
		for dir := path.Dir(file.Path); ; dir = path.Dir(dir) {
			if folders = append(folders, folder{project, dir}); dir == "." || dir == project {
				return folders
			}
		}
	}
	counts, totals := map[folder]int{}, map[string]int{}
	for _, s := range statements {
		for _, f := range above(s.At.File) {
			counts[f]++
		}
		totals[in.Scan.Projects.Of(s.At.File.Path).Dir]++
	}
	// Only one folder of each depth can hold most statements; the deepest of them is the layer.
	layer := map[string]folder{}
	for f, count := range counts {
		isDeeper := len(f.path) > len(layer[f.project].path) || layer[f.project].path == "."
		if count >= layerSize && 2*count > totals[f.project] && isDeeper {
			layer[f.project] = f
		}
	}
	return func(file *fact.File) bool {
		folders := above(file)
		own := layer[folders[0].project]
		holdsAllCode := slices.Contains([]string{"src", "app", "lib", "internal", "pkg"}, path.Base(own.path))
		if own == folders[len(folders)-1] || holdsAllCode {
			return own == folders[0]
		}
		return slices.Contains(folders, own)
	}
}

// tableUsers returns, for each table, the bind site of its first model and the first site in each language.
func tableUsers(in *Input) map[string][]resource.Site {
	users := map[string][]resource.Site{}
	for _, site := range in.Sites {
		if site.Kind != resource.Table || !site.IsLive() {
			continue
		}
		alike := func(other resource.Site) bool {
			return isModel(other) == isModel(site) && other.At.File.Language.Family() == site.At.File.Language.Family()
		}
		isUseInCode := site.Access.IsUse() && site.At.File.Language.IsCode()
		if (isModel(site) || isUseInCode) && !slices.ContainsFunc(users[site.Name], alike) {
			users[site.Name] = append(users[site.Name], site)
		}
	}
	return users
}

func isModel(site resource.Site) bool {
	return site.Access == report.Bind && site.Modelled && !onlyHoldsRows(site.Symbol)
}

// onlyHoldsRows tells a struct with db tags and none of an ORM. Statements fill it, so there is nothing to bypass.
func onlyHoldsRows(class fact.Node) (holds bool) {
	for field := range class.Kids(fact.Body) {
		if field.Annotated("gorm", "bun").OK() {
			return false
		}
		holds = holds || field.Annotated("db").OK()
	}
	return holds
}

// exposed tells whether a statement bypasses a model or shares a table with another language, and says so in f.
func exposed(f *Finding, s query.Statement, users map[string][]resource.Site) bool {
	for _, table := range s.Tables {
		if i := slices.IndexFunc(users[table], isModel); i >= 0 {
			model := users[table][i]
			f.Message += strings.TrimSpace(", bypassing the model " + model.Symbol.Name())
			f.Related = []Note{{model.At, "the model of " + table}}
			return true
		}
	}
	own := s.Language
	inOtherLanguage := func(site resource.Site) bool { return site.At.File.Language.Family() != own }
	for _, table := range s.Tables {
		if i := slices.IndexFunc(users[table], inOtherLanguage); i >= 0 {
			other := users[table][i]
			f.Message += fmt.Sprintf("; another language uses %s too, in %s", table, path.Base(other.At.File.Path))
			f.Related = []Note{{other.At, "another use of " + table}}
			return true
		}
	}
	return false
}

func tableIDs(tables []string) []string {
	ids := make([]string, len(tables))
	for i, table := range tables {
		ids[i] = resource.Table.ID(table)
	}
	return ids
}
