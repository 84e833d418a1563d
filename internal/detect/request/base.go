package request

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/project"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// assignedBases holds the base URLs that clients are given after they are made, by what tells the client.
type assignedBases map[client]fact.Node

// client is a variable of one file, or a name that holds for a project: a class, a named client, a library.
type client struct {
	file    *fact.File
	project *project.Project
	name    string
}

func variableOf(n fact.Node) client {
	return client{file: n.File(), name: strings.ToLower(strings.TrimLeft(n.Name(), "_"))}
}

func findAssignedBases(program *resolve.Program) assignedBases {
	bases := assignedBases{}
	for _, file := range program.Files {
		shared := client{project: program.Projects.Of(file.Path)}
		switch family := file.Language.Family(); {
		case file.Test:
		case family == fact.CSharp && strings.Contains(file.Source, "BaseAddress"),
			family == fact.JavaScript && strings.Contains(file.Source, "defaults.baseURL"):
			for assign := range file.Root().Below(fact.Assign) {
				bases.addAssignment(assign, shared)
			}
		case family == fact.Ruby && strings.Contains(file.Source, "base_uri"):
			for call := range file.Root().Below(fact.Call) {
				if shared.name = call.Parent().Name(); call.CallName() == "base_uri" && call.Parent().Kind() == fact.Class {
					bases[shared] = call.Arg(0)
				}
			}
		}
	}
	return bases
}

func (b assignedBases) addAssignment(assign fact.Node, shared client) {
	target, url := assign.Kid(fact.Target), assign.Kid(fact.Value)
	holder := target.Kid(fact.Object)
	if url.Has(fact.New) {
		url = url.Arg(0)
	}
	switch registration := assign.Enclosing(fact.Func).Parent(); {
	case target.Name() == "baseURL" && assign.Parent().Kind() == fact.Block:
		// A base that is set only sometimes is for development.
	case target.Name() == "baseURL" && holder.Kid(fact.Object).Name() == "axios":
		shared.name = "axios"
		b[shared] = url
	case target.Name() == "baseURL":
		b[variableOf(holder.Kid(fact.Object))] = url
	case target.Name() != "BaseAddress":
	case registration.Kind() != fact.Call:
		b[variableOf(holder)] = url
	default:
		// AddHttpClient<Weather>(c => c.BaseAddress = ...), AddHttpClient("weather", ...), and ConfigureHttpClient after either.
		for ; registration.Kind() == fact.Call; registration = registration.Receiver() {
			for name := range registration.Children() {
				if shared.name = name.Name(); name.Role() == fact.TypeArg || name.Kind() == fact.Literal {
					b[shared] = url
				}
			}
			if strings.HasPrefix(registration.CallName(), "Add") {
				break
			}
		}
	}
}

// baseOf returns the base URL of the client that a call is made on, or nil.
func (f *finder) baseOf(n fact.Node, frame *resolve.Frame) *resolve.Value {
	for options := range n.Args() {
		if own := options.Entry("baseURL"); own.OK() && options.Kind() == fact.Map {
			return f.In(frame, own)
		}
	}
	names := []string{n.Enclosing(fact.Class).Name()}
	for made := range f.In(frame, n.Kid(fact.Callee)).Options() {
		for link := range made.Chain() {
			if link.Node.Kind() != fact.Call {
				continue
			}
			for _, row := range f.Rows(link.Node, link.Frame) {
				if base := f.Operand(link.Node, row.Base, link.Frame); base != nil && base.Kind != resolve.Map {
					return base
				}
			}
			if link.Node.CallName() == "CreateClient" {
				names[0] = link.Node.Arg(0).Name()
			}
		}
		names = append(names, made.Root().Text)
	}
	if url := f.bases[variableOf(n.Receiver())]; url.OK() {
		return f.Eval(url)
	}
	for _, name := range names {
		if url := f.bases[client{project: f.Projects.Of(n.File().Path), name: name}]; url.OK() {
			return f.Eval(url)
		}
	}
	return nil
}

// withoutVagueBases drops the readings that start with something unknown, where the same call also reads with a known
// prefix in its place: (options.base ?? "/api") + path.
func withoutVagueBases(readings []detect.Reading) []detect.Reading {
	if len(readings) < 2 {
		return readings
	}
	rooted := map[fact.Node][]string{}
	for _, reading := range readings {
		if text := reading.String(); strings.HasPrefix(text, "/") && len(rooted[reading.Call]) < maxTargets {
			rooted[reading.Call] = append(rooted[reading.Call], text)
		}
	}
	return slices.DeleteFunc(readings, func(reading detect.Reading) bool {
		path, isBased := strings.CutPrefix(reading.String(), hole)
		return isBased && detect.HasWord(path) && slices.ContainsFunc(rooted[reading.Call], func(text string) bool {
			return len(text) > len(path) && strings.HasSuffix(text, path)
		})
	})
}
