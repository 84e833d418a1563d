package resource

// Kind is a kind of resource.
type Kind string

// The kinds of resource.
const (
	Table   Kind = "table"
	Column  Kind = "column"
	Env     Kind = "env"
	Config  Kind = "config"
	Key     Kind = "key"
	Route   Kind = "route"
	Service Kind = "service"
	File    Kind = "file"
	Queue   Kind = "queue"
	Cache   Kind = "cache"
)

// ID returns the id of a resource of this kind.
func (k Kind) ID(name string) string { return string(k) + ":" + name }
