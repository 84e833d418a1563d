package verify

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/internal/text/near"
	"github.com/shadowscan/shadowscan/report"
)

// resolver looks up the names of a plan.
type resolver struct {
	*survey.Survey
	tree  fs.FS
	paths []string
}

// resolve gives each name its state, and drops those that turn out to be something else.
func (c *checker) resolve(ctx context.Context, names []Name) ([]Name, error) {
	resolved := []Name{}
	if len(names) == 0 || c.Survey == nil {
		return resolved, nil
	}
	s, err := c.Survey(ctx)
	if err != nil {
		return nil, err
	}
	r := resolver{s, c.Tree, slices.Concat(s.Paths, s.Tests)}
	for _, name := range names {
		switch name.Kind {
		case "path":
			name.State, name.Reason = r.path(name.Name)
		case "route":
			name.State, name.Reason = r.route(name.Name)
		case "column":
			name.State, name.Reason = r.column(name.Name)
		default:
			name.State, name.Reason = r.id(resource.Kind(name.Kind), name.Name)
		}
		if name.State == Unknown && name.isPlanned {
			name.State, name.Reason = Planned, "it does not exist yet"
		}
		if name.State != "" {
			resolved = append(resolved, name)
		}
	}
	return resolved, nil
}

func unknown(reason, name string, known []string) (State, string) {
	if nearest := near.Name(name, known); nearest != "" {
		reason += "; the nearest is " + nearest
	}
	return Unknown, reason
}

// path takes any end of a path too, since plans often start at a project's folder.
func (r resolver) path(name string) (State, string) {
	clean := strings.TrimSuffix(name, "/")
	holds := func(part string) bool {
		return slices.ContainsFunc(r.paths, func(file string) bool {
			return strings.Contains("/"+file+"/", "/"+part+"/") ||
				strings.HasSuffix(strings.TrimSuffix(file, path.Ext(file)), "/"+part)
		})
	}
	if _, err := fs.Stat(r.tree, clean); err == nil || holds(clean) {
		return Found, ""
	}
	// text/html and origin/main are no paths, and Node.js is no file.
	first, _, hasFolder := strings.Cut(clean, "/")
	isProduct := !hasFolder && path.Ext(clean) == ".js" && clean != strings.ToLower(clean)
	if !hasFileEnding(clean) && !holds(first) || isProduct {
		return "", ""
	}
	for _, file := range r.paths {
		if path.Base(file) == path.Base(clean) {
			return Unknown, "there is no such file; there is " + file
		}
	}
	return unknown("there is no such file or folder", clean, r.paths)
}

// column judges table.column where the table is known. Any other dotted name is code.
func (r resolver) column(name string) (State, string) {
	table, column, _ := strings.Cut(strings.ToLower(name), ".")
	columns, isTable := r.Report.Schema[table]
	switch state, _ := r.id(resource.Column, table+"."+column); {
	case slices.Contains(columns, column) || state == Found && !isTable:
		return Found, ""
	case !isTable || len(columns) == 0:
		return "", ""
	case slices.ContainsFunc(r.SitesOf(resource.Column.ID(table+"."+column)), isLiveBinding) && !r.isDropped(name):
		return Found, ""
	}
	return unknown(table+" has no such column", column, columns)
}

func isLiveBinding(site resource.Site) bool { return site.Access == report.Bind && site.IsLive() }

func (r resolver) isDropped(column string) bool {
	return slices.ContainsFunc(r.Report.Dropped, func(d report.Dropped) bool {
		return strings.EqualFold(d.Resource, resource.Column.ID(column))
	})
}

// id judges a name that the plan gives with its kind.
func (r resolver) id(kind resource.Kind, name string) (State, string) {
	if kind == resource.Table && len(r.Report.Schema) > 0 {
		_, isLeft := r.Report.Schema[name]
		if !isLeft && !slices.ContainsFunc(r.SitesOf(kind.ID(name)), isLiveBinding) {
			return unknown("there is no such table", name, slices.Sorted(maps.Keys(r.Report.Schema)))
		}
	}
	if len(r.SitesOf(kind.ID(name))) > 0 {
		return Found, ""
	}
	ofKind := survey.Where(r.Sites, func(site resource.Site) bool { return site.Kind == kind })
	known := survey.Keys(survey.GroupBy(ofKind, func(site resource.Site) string { return site.Name }))
	return unknown("nothing declares or uses it", name, known)
}

// route judges "GET /orders/:id", or a path alone, which may also be the start of routes or a path on a disk.
func (r resolver) route(name string) (State, string) {
	method, target, hasMethod := strings.Cut(name, " ")
	if !hasMethod {
		method, target = "", name
	}
	target, _, _ = strings.Cut(target, "?")
	segments := strings.Split(strings.TrimSuffix(target, "/"), "/")
	for i, segment := range segments {
		if lex.StartsWith(segment, ":", "{", "<", "[", "$") {
			segments[i] = resource.Hole
		}
	}
	target = strings.Join(segments, "/")
	var served, methods []string
	isOurs := hasMethod
	for _, handler := range r.Handlers {
		own := handler.Path()
		if !resource.IsLive(handler.At) || handler.IsCatchAll() {
			continue
		}
		served = append(served, own)
		isOurs = isOurs || len(segments) > 1 && strings.HasPrefix(own+"/", "/"+segments[1]+"/")
		switch serves := strings.TrimSuffix(own, "/") == target || resource.Serves(own, target); {
		case serves && (!hasMethod || handler.Takes(method)), !hasMethod && strings.HasPrefix(own, target+"/"):
			return Found, ""
		case serves && !slices.Contains(methods, handler.Method):
			methods = append(methods, handler.Method)
		}
	}
	switch {
	case served == nil || !isOurs:
		return "", ""
	case methods != nil:
		return Unknown, "that path takes only " + strings.Join(methods, ", ")
	}
	return unknown("no route serves it", target, served)
}
