package mount

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// withSettings replaces each setting in a spelling by the one value that its project's settings files give it.
func withSettings(e *resolve.Evaluator, spelling resolve.Spelling) resolve.Spelling {
	for i, piece := range spelling {
		key := settingKey(piece)
		if key == "" {
			continue
		}
		if texts := settingValues(e, key, piece.Node.File()); len(texts) == 1 {
			value := *piece
			value.Kind, value.Text, value.At = resolve.Literal, texts[0], piece.Node.At()
			spelling = slices.Clone(spelling)
			spelling[i] = &value
		}
	}
	return spelling
}

// settingKey returns the key of the setting that a hole is, or "".
func settingKey(hole *resolve.Value) string {
	switch call := hole.Node; {
	case hole.Kind == resolve.Literal || !call.OK():
	case hole.Mark == resolve.Config:
		return hole.Key
	case strings.HasPrefix(call.CallName(), "get") &&
		strings.Contains(strings.ToLower(call.Receiver().Name()), "config"):
		key, _ := call.Arg(0).Constant()
		return key
	}
	return ""
}

// settingValues returns the distinct constants that stand under the last part of a key, in the files of a project
// whose path says that they hold settings.
func settingValues(e *resolve.Evaluator, key string, from *fact.File) []string {
	name, own := catalog.LastPart(key), e.Projects.Of(from.Path)
	var texts []string
	for _, file := range e.Files() {
		path := strings.ToLower(file.Path)
		if !strings.Contains(path, "config") && !strings.Contains(path, "settings") || file.Test ||
			!strings.Contains(file.Source, name) || e.Projects.Of(file.Path) != own {
			continue
		}
		for id := range file.Len() {
			n := file.Node(id)
			if n.Kind() == fact.Var && n.Name() == name ||
				n.Kind() == fact.Pair && n.Kid(fact.Key).Name() == name && isUnder(n, key) {
				if text, ok := e.Eval(n).WithDefaults().Constant(); ok && !slices.Contains(texts, text) {
					texts = append(texts, text)
				}
			}
		}
	}
	return texts
}

// isUnder tells whether the section of a key, if it has one, is named by the entry around a pair or by its file.
func isUnder(pair fact.Node, key string) bool {
	section := catalog.LastPart(key[:max(strings.LastIndexByte(key, '.'), 0)])
	if outer := pair.Enclosing(fact.Pair); outer.OK() {
		return strings.EqualFold(outer.Kid(fact.Key).Name(), section)
	}
	return strings.Contains(strings.ToLower(pair.File().Path), strings.ToLower(section))
}
