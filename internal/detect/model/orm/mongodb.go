package orm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// mongoOrigins are the origins of the official drivers, and of what wraps them.
var mongoOrigins = []string{
	"mongodb.*", "mongoose.connection.*", "pymongo.*", "motor.*", "flask_pymongo.*", "go.mongodb.org.*",
	"com.mongodb.*",
	"MongoDB.*",
}

// mongoDriver reads the collections that code names itself.
func mongoDriver(l *model.Language) *model.Library {
	rows := map[*model.Language]string{python: "python/mongodb.yaml", golang: "go/mongodb.yaml"}
	return &model.Library{
		Language:  l,
		Rows:      []string{cmp.Or(rows[l], "javascript/mongodb.yaml")},
		Mentions:  []string{"mongo", "MongoDB", "motor"},
		Find:      findMongoDriver,
		Special:   mongoCollection,
		Columns:   true,
		Documents: true,
	}
}

func findMongoDriver(f *model.Finder) {
	f.IsUsed = slices.ContainsFunc([]string{"mongo", "MongoDB", "motor."}, func(part string) bool {
		return code.Imports(f.File, part)
	}) || f.File.Root().Mentions("mongodb", "mongoose")
}

// mongoCollection infers db.collection("users"), db["users"] and db.users.
func mongoCollection(r *model.Reader, o *model.Library, n fact.Node) *model.Value {
	var name string
	switch {
	case n.Kind() == fact.Call && lex.Among(n.CallName(),
		"collection Collection getCollection get_collection selectCollection"):
		// A database that is passed around has no origin. Firestore has the same method.
		database := r.Eval(n.Receiver())
		isUntraced := database.Kind == resolve.Unknown && !code.Imports(n.File(), "fire") &&
			lex.ContainsAny(strings.ToLower(n.Receiver().Name()+n.Receiver().CallName()), "db", "database", "mongo")
		if database.Is(mongoOrigins...) || isUntraced {
			name, _ = r.Eval(cmp.Or(n.Arg(1), n.Arg(0))).Constant()
			if name == "" {
				name, _ = r.Eval(n.Arg(0)).Constant()
			}
		}
	case n.Kind() != fact.Member && n.Kind() != fact.Index || n.Role() == fact.Callee || !n.Traits().Untyped:
	case isMongoDatabase(r, n.Kid(fact.Object)):
		if name = n.Name(); n.Kind() == fact.Index {
			name, _ = r.Eval(n.Kid(fact.Key)).Constant()
		}
	}
	if name == "" {
		return nil
	}
	return r.Collection(o, name)
}

// isMongoDatabase tells a value that is one step from a client: client.shop, client["shop"], client.get_database().
func isMongoDatabase(r *model.Reader, n fact.Node) bool {
	v := r.Eval(n)
	if !v.Is("pymongo.*", "motor.*", "flask_pymongo.*", "MongoDB.*") {
		return false
	}
	if v.Type.OK() || v.Node.Kind() == fact.Call {
		return strings.HasSuffix(strings.ToLower(v.Text), "database")
	}
	client := r.Eval(v.Node.Kid(fact.Object))
	return strings.HasSuffix(client.Text, "Client") && client.Node.Kind() != fact.Index ||
		strings.HasSuffix(client.Text, "PyMongo") && v.Node.Name() == "db"
}
