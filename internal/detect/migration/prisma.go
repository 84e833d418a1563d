package migration

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/schema"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/project"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// prismaModels holds the models of one project by name: a schema may be spread over files.
type prismaModels map[string]fact.Node

func prismaSnapshots(program *resolve.Program) []schema.History {
	models, mongo := map[*project.Project]prismaModels{}, map[*project.Project]bool{}
	var files []*fact.File
	for _, file := range program.Files {
		if file.Language != fact.Prisma {
			continue
		}
		owner := program.Projects.Of(file.Path)
		if files = append(files, file); models[owner] == nil {
			models[owner] = prismaModels{}
		}
		for block := range file.Root().Kids(fact.Body) {
			if isPrismaModel(block) {
				models[owner][block.Name()] = block
			}
			mongo[owner] = mongo[owner] || member(block, "provider").Kid(fact.Value).Name() == "mongodb"
		}
	}
	var snapshots []schema.History
	for _, file := range files {
		owner := program.Projects.Of(file.Path)
		var r recorder
		for block := range file.Root().Kids(fact.Body) {
			if isPrismaModel(block) && !mongo[owner] {
				models[owner].declare(&r, block)
			}
		}
		if len(r.steps) > 0 {
			// The client is generated from the schema, and selects each of its fields.
			snapshot := schema.SnapshotOf(schema.Migration{File: file, Steps: r.steps})
			snapshot.InApplication = true
			snapshots = append(snapshots, snapshot)
		}
	}
	return snapshots
}

func isPrismaModel(block fact.Node) bool { return lex.Among(block.Kid(fact.Base).Name(), "model view") }

// prismaArgument returns the text that an attribute takes first, or by the name "name".
func prismaArgument(definition fact.Node, attribute string) string {
	annotation := definition.Annotated(attribute)
	if name, ok := annotation.Entry("name").Constant(); ok {
		return name
	}
	name, _ := annotation.Arg(0).Constant()
	return name
}

func prismaName(definition fact.Node) schema.Name {
	name := schema.Name{Text: definition.Name(), At: definition.At()}
	if mapped := prismaArgument(definition, "map"); mapped != "" {
		name.Text = mapped
	}
	return inPrismaSchema(name, definition)
}

func inPrismaSchema(name schema.Name, model fact.Node) schema.Name {
	if within := prismaArgument(model, "schema"); within != "" {
		name.Text = within + "." + name.Text
	}
	return name
}

// prismaType returns a field's type, and whether the field is a list of it.
func prismaType(field fact.Node) (string, bool) {
	declared := field.Kid(fact.Declared)
	if declared.Name() == "[]" {
		return declared.Kid(fact.TypeArg).Name(), true
	}
	return declared.Name(), false
}

func (models prismaModels) declare(r *recorder, model fact.Node) {
	t := prismaName(model)
	r.create(t)
	for field := range model.Kids(fact.Body) {
		switch target, isList := prismaType(field); {
		case !models[target].OK():
			r.add(t, prismaName(field))
		case isList:
			declareJoinTable(r, model, field, models[target])
		}
	}
}

// declareJoinTable makes the table behind a relation that is a list at both ends, at the end that sorts first.
func declareJoinTable(r *recorder, model, field, target fact.Node) {
	relation := prismaArgument(field, "relation")
	for back := range target.Kids(fact.Body) {
		to, isList := prismaType(back)
		if back == field || !isList || to != model.Name() || prismaArgument(back, "relation") != relation ||
			strings.Compare(model.Name()+" "+field.Name(), target.Name()+" "+back.Name()) > 0 {
			continue
		}
		if relation == "" {
			relation = model.Name() + "To" + target.Name()
		}
		t := inPrismaSchema(schema.Name{Text: "_" + relation, At: field.At()}, model)
		r.create(t)
		r.add(t, schema.Name{Text: "A", At: field.At()})
		r.add(t, schema.Name{Text: "B", At: field.At()})
		return
	}
}
